import assert from "node:assert/strict";
import { test } from "node:test";

import { GridQuery, init, iso, Route } from "wendnav";

import { source } from "./sources.js";

await init();
const { Town } = await source("iso/town.ts");
const { Folk } = await source("iso/folk.ts");
const { Order } = await source("iso/order.ts");

/** From the corners of a box: its range along each of the three directions that its outline's sides are square to. */
function outlineOf([gx, gy, w, d, height, base]) {
  const [low, high] = [base / 32, (base + height) / 32];
  return [[gx - gy - d, gx + w - gy], [gx - high, gx + w - low], [gy - high, gy + d - low]];
}

const overlap = (a, b) => a.every(([from, to], i) => from < b[i][1] - 1e-6 && b[i][0] < to - 1e-6);

const isBehind = ([gx, gy, w, d, height, base], other) =>
  gx + w <= other[0] + 1e-9 || gy + d <= other[1] + 1e-9 || base + height <= other[5] + 1e-9;

test("nothing is painted over what stands in front of it, and nobody walks through a wall", () => {
  const town = new Town();
  const folk = new Folk(town);
  const order = new Order(town, folk, new iso.Camera(8000, 8000));
  folk.resize(200);
  let pairs = 0;
  for (let frame = 0; frame < 300; frame++) {
    if (frame % 10 === 0) town.paint([{ x: 2 + frame / 10, y: 27 }], "wall");
    folk.makeRoom();
    folk.step(0.1);
    for (const { at } of folk.all) assert.ok(town.grid.get(Math.floor(at.x), Math.floor(at.z)) > 0);
    if (frame % 30 !== 0) continue;
    const boxes = order.sort().map(({ bounds }) => bounds);
    assert.equal(boxes.length, town.structures.length + 201);
    const outlines = boxes.map(outlineOf);
    for (let later = 0; later < boxes.length; later++) {
      for (let earlier = 0; earlier < later; earlier++) {
        if (!overlap(outlines[earlier], outlines[later])) continue;
        pairs++;
        assert.ok(!isBehind(boxes[later], boxes[earlier]), `${boxes[later]} is painted over ${boxes[earlier]}`);
      }
    }
  }
  assert.ok(pairs > 1000 && folk.arrivals > 50, `${pairs} pairs, ${folk.arrivals} arrivals`);
});

test("what is drawn stays within the box that it is sorted by", () => {
  for (const { kind, bounds, shapes } of new Town().structures) {
    const ranges = outlineOf(bounds);
    for (const { x, y } of shapes.flatMap(({ points }) => points)) {
      const along = [x / 32, y / 32 + x / 64, y / 32 - x / 64];
      assert.ok(along.every((value, i) => value > ranges[i][0] - 0.02 && value < ranges[i][1] + 0.02), kind);
    }
  }
});

test("no hill hides any ground, which is painted first", () => {
  const { heights } = new Town();
  const camera = new iso.Camera(100, 100);
  for (let x = 0.1; x < 40; x += 0.4) {
    for (let y = 0.1; y < 40; y += 0.4) {
      const at = camera.gridToScreen(x, y, heights.heightAt(x, y));
      assert.deepEqual(heights.pick(camera, at.x, at.y), { x: Math.floor(x), y: Math.floor(y) });
    }
  }
});

test("paint changes the field as it would a search, and spares houses", () => {
  const town = new Town();
  const gate = [{ x: 14, y: 23 }, { x: 15, y: 23 }];
  const costs = ["road", "mud", "wall"].map((brush) => {
    town.paint(gate, brush);
    const route = new Route();
    new GridQuery(town.grid).findPath({ x: 15, y: 27 }, town.goal, route);
    assert.equal(town.field.costAt(15, 27), route.cost);
    return route.cost;
  });
  assert.deepEqual(costs.slice(0, 2), [120, 230]);
  assert.ok(costs[2] > 230);
  town.paint([{ x: 8, y: 8 }], "road");
  assert.equal(town.grid.get(8, 8), 0);
});
