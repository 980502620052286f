import assert from "node:assert/strict";
import { test } from "node:test";

import { iso, TileGrid } from "../dist/index.js";
import { near, refused } from "./support.js";

test("the projection goes there and back", () => {
  assert.deepEqual(iso.gridToWorld(3, 1, 10), { x: 64, y: 54 });
  assert.deepEqual(iso.worldToGrid(40, 20, { width: 40, height: 10 }), { x: 3, y: 1 });
  assert.deepEqual(iso.footprintBounds(0, 0, 2, 1, 5), { minX: -32, minY: -5, maxX: 64, maxY: 48 });
  refused(() => iso.gridToWorld(0, 0, 0, { width: 0, height: 1 }), "bad_argument", /tile/);
});

test("a camera zooms at the pointer, pans and fits", () => {
  const camera = new iso.Camera(800, 600, { maxZoom: 3, zoom: 2, tile: { width: 32, height: 16 } });
  const under = camera.toWorld(100, 50);
  camera.zoomAt(9, 100, 50);
  assert.equal(camera.zoom, 3);
  near(camera.toScreen(under.x, under.y).x, 100);
  camera.centerOnTile(5, 2);
  assert.deepEqual(camera.gridToScreen(5.5, 2.5), { x: 400, y: 300 });
  assert.deepEqual(camera.screenToTile(400, 300), { x: 5, y: 2 });
  camera.panByScreen(30, 0);
  assert.deepEqual(camera.center(), { x: 38, y: 64 });
  camera.resize(400, 400);
  camera.fitBounds({ minX: 0, minY: 0, maxX: 200, maxY: 100 });
  assert.deepEqual(camera.visibleWorldBounds(), { minX: 0, minY: -50, maxX: 200, maxY: 150 });
  assert.ok(!camera.isVisible({ minX: 900, minY: 0, maxX: 901, maxY: 1 }) && camera.visibleTileBounds().x1 >= 15);
});

test("picking finds the tile on a hill", () => {
  const vertices = new TileGrid({ width: 9, height: 9 });
  vertices.fillFrom((x) => x);
  const [heights, camera] = [new iso.HeightField(vertices, 8, 64), new iso.Camera(800, 600)];
  assert.deepEqual([heights.heightAt(5.5, 2), heights.slopeAt(1, 1)], [44, 8]);
  assert.deepEqual([heights.base(1, 1, 2, 1), heights.flatness(1, 1, 2, 1)], [24, 16]);
  const { x, y } = camera.gridToScreen(5.5, 2.5, 44);
  assert.deepEqual([heights.pick(camera, x, y), heights.pick(camera, 0, 0)], [{ x: 5, y: 2 }, null]);
  assert.ok(camera.hitsBox(x, y - 60, 5, 2, 1, 1, 70, 44) && !camera.hitsBox(x, y - 60, 5, 2, 1, 1, 10, 44));
});

test("a long wall is sorted against walkers on both its sides", () => {
  const sorter = new iso.DepthSorter();
  const front = sorter.addPoint(0.5, 2.2, 40);
  const wall = sorter.add(0, 1, 10, 1, 60);
  const behind = sorter.addPoint(9.5, 0.8, 40);
  sorter.add(900, 0, 1, 1, 1);
  assert.equal(sorter.sort(new iso.Camera(800, 600)), 3);
  assert.deepEqual([...sorter.sorted()], [behind, wall, front]);
  assert.equal(sorter.pickSorted((index) => index !== front), wall);
  sorter.clear();
  refused(() => sorter.addBoxes([0, 0, 1, 1, 9, 0, 0, 0, -1, 1, 9, 0]), "bad_argument", /box 1/);
  refused(() => sorter.add(0, 0, -1, 1, 9), "bad_argument", /w is/);
  assert.equal(sorter.sort(), 0);
  sorter.addBoxes(Float32Array.of(0, 0, 1, 1, 9, 9, 0, 0, 1, 1, 9, 0));
  assert.deepEqual([sorter.sort(), ...sorter.sorted()], [2, 1, 0]);
});
