import assert from "node:assert/strict";
import { test } from "node:test";

import * as wend from "../dist/index.js";
import { Level, seeded, woods, yard } from "./scenes.js";
import { baked, near, refused } from "./support.js";

const { Corridor, Ground, MeshQuery, NavMesh, Random, Route } = wend;
const [west, east] = [[10, 0, 10], [30, 0, 10]];
const roundTheWall = 2 * Math.hypot(9 - 0.35, 20.35) + 2.7;
const route = new Route();

test("a path goes round a wall", () => {
  const query = new MeshQuery(baked(yard()));
  assert.equal(query.findPath(west, { x: 30, y: 0, z: 10 }, route, { exact: true }), "complete");
  near(route.length, roundTheWall, 0.5);
  assert.ok(route.exact && query.expanded > 0);
  const points = route.points();
  assert.deepEqual([...route.positions()], points.flatMap(({ x, y, z }) => [x, y, z]));
  assert.deepEqual(points.at(-1), { x: 30, y: 0, z: 10, along: route.length, link: null, area: 1 });
});

test("an answer says what it is", () => {
  const query = new MeshQuery(baked(woods(96)));
  const [start, goal] = [[5, 0, 5], [90, 0, 90]].map((point) => query.nearest(point, { reach: { vertical: 9 } }));
  assert.equal(query.findPath([-50, 0, 0], goal, route), "off_map");
  assert.match(route.failure, /-50/);
  assert.equal(query.nearest([-50, 0, 0]), null);
  assert.equal(query.findPath(start, goal, route, { maxPoints: 2 }), "buffer_full");
  query.findPath(start, goal, route);
  const whole = route.positions();
  let status = query.findPath(start, goal, route, { budget: 3 });
  assert.equal(status, "budget_spent");
  while (status === "budget_spent") status = query.resume(route);
  assert.deepEqual(route.positions(), whole);
  query.findPath(start, goal, route, { followGround: true, budget: Infinity });
  assert.ok(route.size > whole.length / 3);
  query.findPathToAny(start, [goal, [8, start.y, 5]], route);
  assert.equal(route.goalIndex, 1);
  refused(() => query.findPath(start, goal, route, { filter: 16 }), "bad_argument", /filter/);
});

test("every setting reaches its own field", () => {
  const settings = {
    walker: { radius: 0.4, height: 1.7, climb: 0.3, slope: 41 }, cell: 0.2, cellHeight: 0.02, heightError: 0.15,
    tileSize: 12.8, minIsland: 3, maxDrop: 1.5, maxJump: 1.25, linkArea: 7, origin: { x: -2, z: 5 }, maxTiles: 99,
    maxTilePolygons: 5000, moreHeights: [2.5, 4],
  };
  assert.deepEqual(NavMesh.load(baked(yard(), settings).save()).settings, settings);
  assert.deepEqual(new NavMesh().settings.walker, wend.walkers.person);
  near(wend.narrowestDoor(new NavMesh({ walker: wend.walkers.large })), 1.7, 0.3);
});

test("triangles are the same however they are held", () => {
  const { positions, indices } = yard();
  const expected = baked({ positions, indices }).hash();
  const vertex = (i) => [...positions.subarray(3 * i, 3 * i + 3)];
  const vertices = Array.from({ length: positions.length / 3 }, (_, i) => vertex(i));
  const padded = vertices.flatMap((point) => [...point, 7, 7]);
  const zUpAndMoved = [0.5, 0, 0, 0, 0, 0, -0.5, 0, 0, 0.5, 0, 0, 4, 0, 0, 1];
  for (const triangles of [
    { positions: [...positions], indices: Uint16Array.from(indices) },
    { positions: Float32Array.from(padded), stride: 5, indices: [...indices] },
    { positions: Float64Array.from(padded), stride: 5, indices },
    { positions: [...indices].flatMap(vertex) },
    { positions: vertices.flatMap(([x, y, z]) => [2 * (x - 4), -2 * z, 2 * y]), indices, transform: zUpAndMoved },
  ]) assert.equal(baked(triangles).hash(), expected);
});

test("heightmaps, volumes and links are baked, and a bake explains itself", () => {
  const ground = new Ground();
  const heights = Array.from({ length: 21 * 11 }, (_, i) => (i % 21) / 2);
  ground.addHeightmap({ heights, columns: 21, rows: 11, spacing: [2, 3], origin: [100, 5, 0] });
  ground.addCylinder({ base: [110, 0, 15], radius: 2, height: 20 });
  ground.addFootprint({ points: [[120, 10], [124, 10], [124, 20], [120, 20]], yMin: 0, yMax: 20, area: 4 });
  ground.addLink({ from: [102, 5.5, 5], to: [138, 14.5, 5], id: 2n ** 60n, twoWay: false, cost: 1 });
  assert.deepEqual(ground.bounds, { min: { x: 100, y: 5, z: 0 }, max: { x: 140, y: 15, z: 30 } });
  assert.equal(ground.triangleCount, 400);
  const mesh = wend.bake(ground);
  const query = new MeshQuery(mesh);
  near(query.heightAt([130, 12, 25]), 12.5, 0.1);
  assert.equal(query.areaAt([122, 10, 15]), 4);
  near(mesh.walkableArea(4), 40, 1);
  assert.equal(wend.explain(mesh, ground, [110, 7.5, 15]).verdict, "blocked");
  const steep = wend.explain(new NavMesh({ walker: { slope: 10 } }), ground, [130, 12, 25]);
  assert.equal(steep.verdict, "slope");
  near(steep.measured, (Math.atan(0.25) * 180) / Math.PI, 0.1);
  query.findPath([101, 5, 5], [139, 15, 5], route);
  assert.deepEqual(route.points().map((point) => point.link).filter(Boolean), [2n ** 60n]);
});

test("a bake reports progress, warns, and can be stopped", () => {
  const seen = [];
  baked(yard(), { tileSize: 16 }, { onProgress: (done, total) => seen.push([done, total]) });
  assert.ok(seen.length > 1 && seen.at(-1)[0] === seen.at(-1)[1]);
  refused(() => baked(yard(), {}, { onProgress: () => false }), "cancelled", /cancel/);
  assert.throws(() => baked(yard(), {}, { onProgress() { throw new RangeError("mine"); } }), RangeError);
  refused(() => baked(yard(), {}, { maxCells: 10 }), "over_limit", /cells/);
  const warnings = [];
  const ground = new Ground();
  ground.addTriangles(yard());
  ground.addLink({ from: west, to: [500, 0, 0] });
  wend.bake(ground, {}, { onWarning: (message) => warnings.push(message) });
  assert.match(warnings.join(), /link/);
});

test("parts and single tiles make the mesh that one bake does", () => {
  const ground = new Ground();
  ground.addTriangles(yard());
  const whole = wend.bake(ground);
  const part = (x0, x1) => wend.bake(ground, {}, { tiles: { begin: [x0, -1], end: { x: x1, z: 2 } } }).save();
  assert.deepEqual(wend.merge([part(1, 2).buffer, part(-1, 1)]).save(), whole.save());
  refused(() => wend.merge([part(-1, 1)]), "bad_argument", /a part is missing/);
  assert.equal(wend.merge([part(-1, 1)], { partial: true }).tileCount, 3);
  const pieced = new NavMesh();
  for (const tile of [[0, -1], [0, 0], [0, 1], [1, 0], [1, 1]]) assert.ok(wend.bakeTile(pieced, ground, tile) > 0);
  assert.equal(pieced.polygonCount, whole.polygonCount);
  assert.deepEqual(pieced.tileAt([33, 0, 5]), { x: 1, z: 0 });
  assert.ok(pieced.removeTile([1, 0]) && pieced.tileCount === 4 && wend.bakeMargin(pieced) >= 0.35);
  assert.equal(whole.islandCount, 2);
  assert.ok(wend.discardUnreachable(whole, [west]) > 0 && whole.islandCount === 1);
});

test("obstacles, filters, flags and links change the path, and a snapshot brings it back", () => {
  const mesh = baked(yard());
  const query = new MeshQuery(mesh);
  const [snapshot, hash] = [mesh.snapshot(), mesh.hash()];
  const gate = { base: [20, -1, 35], size: [1, 3, 12] };
  const id = mesh.addObstacle(gate);
  assert.ok(query.reachable(west, east));
  assert.equal(mesh.update(), 0);
  assert.equal(query.findPath(west, east, route), "partial");
  mesh.addLink({ from: [17, 0, 10], to: [23, 0, 10], id: 7 });
  assert.deepEqual(query.nextCorner(west, east).link, 7);
  mesh.setLinkOpen(7, false);
  assert.deepEqual(mesh.links(), [{
    from: { x: 17, y: 0, z: 10 }, to: { x: 23, y: 0, z: 10 }, id: 7,
    twoWay: true, baked: false, open: false, attached: true,
  }]);
  mesh.removeLink(7);
  mesh.moveObstacle(id, { points: [19, 29, 21, 29, 21, 41, 19, 41], yMin: -1, yMax: 1, area: 3 });
  mesh.update();
  mesh.setFilter(1, { costs: { 3: 11 } });
  mesh.setFilter(2, { costs: { 3: Infinity } });
  mesh.setFilter(3, { exclude: 4 });
  query.findPath(west, east, route, { filter: 1 });
  near(route.cost - route.length, 20, 0.5);
  assert.ok(mesh.setFlagsIn({ min: [0, -1, 0], max: [40, 1, 40] }, 3, 4) > 0);
  assert.equal(mesh.polygonFlags(query.nearest([20, 0, 35]).polygon), 4);
  assert.deepEqual([1, 2, 3].map((filter) => query.reachable(west, east, { filter })), [true, false, false]);
  mesh.removeObstacle(id);
  refused(() => mesh.removeObstacle(id), "stale", /obstacle/);
  mesh.restore(snapshot);
  assert.equal(mesh.hash(), hash);
});

test("lines, walls and random points", () => {
  const mesh = baked(yard());
  const query = new MeshQuery(mesh);
  const line = query.straight(west, east);
  assert.ok(!line.clear);
  near(line.stop.x, 18.65, 0.15);
  near(line.fraction, (line.stop.x - 10) / 20);
  near(line.normal.x, -1, 0.01);
  near(query.distanceToWall([17, 0, 10], 5).distance, 1.65, 0.15);
  near(query.moveAlongSurface([18, 0, 10], [20, 0, 11]).z, 11, 0.05);
  const box = { min: [18, -1, 9], max: [19, 1, 11] };
  assert.ok(query.wallsIn(box).every((wall) => query.polygonsIn(box).includes(wall.polygon)) && query.wallsIn(box)[0]);
  const random = new Random(5);
  const again = new Random(random.state);
  const drawn = Array.from({ length: 50 }, () => query.randomPointWithin(west, 4, random));
  assert.ok(drawn.every(({ x, z }) => Math.hypot(x - 10, z - 10) <= 4) && new Set(drawn.map(({ x }) => x)).size === 50);
  assert.deepEqual(query.randomPointWithin(west, 4, again), drawn[0]);
  const around = query.randomPointAround(west, 5, random);
  near(Math.hypot(around.x - 10, around.z - 10), 5, 0.5);
});

test("its shapes and its polygons cover the walkable area", () => {
  const mesh = baked(yard());
  const { triangles: t, areas, walls } = mesh.shapes([40, 0, 0]);
  let drawn = 0;
  for (let i = 0; i < t.length; i += 9) {
    drawn += ((t[i + 5] - t[i + 2]) * (t[i + 6] - t[i]) - (t[i + 3] - t[i]) * (t[i + 8] - t[i + 2])) / 2;
  }
  near(drawn, mesh.walkableArea(), 0.01);
  assert.ok(areas.length === t.length / 9 && walls.length > 0 && t[0] < 0);
  const sides = mesh.polygons().flatMap((polygon) => mesh.polygonSides(polygon));
  near(sides.reduce((sum, { from, to }) => sum + (from.z * to.x - from.x * to.z) / 2, 0), mesh.walkableArea(), 1e-6);
  assert.ok(sides.some((side) => side.neighbor === null) && sides.some((side) => side.neighbor !== null));
});

test("a mesh from polygons gives the exact length", () => {
  const positions = [[0, 0], [10, 0], [10, 2], [2, 2], [2, 10], [0, 10]].flatMap(([x, z]) => [x, 0, z]);
  const mesh = NavMesh.fromPolygons({ positions, sizes: [6], areas: [5], flags: [9] }, { merge: false });
  const query = new MeshQuery(mesh);
  query.findPath([9, 0, 1], [1, 0, 9], route, { exact: true });
  near(route.length, 2 * Math.hypot(7, 1), 1e-3);
  const { polygon } = query.nearest([1, 0, 1]);
  assert.deepEqual([mesh.polygonArea(polygon), mesh.polygonFlags(polygon)], [5, 9]);
});

test("a corridor leads a walker to its target, and mends itself", () => {
  const mesh = baked(yard());
  const corridor = new Corridor(new MeshQuery(mesh));
  assert.equal(corridor.plan(west, east), "complete");
  mesh.addObstacle({ base: [25, 0, 20], radius: 2, height: 2 });
  mesh.update();
  assert.ok(!corridor.valid);
  assert.equal(corridor.repair(), "complete");
  corridor.moveTarget([31, 0, 10]);
  for (let steps = 0; steps < 200; ++steps) {
    corridor.movePosition(wend.moveTowards(corridor.position(), corridor.nextCorner().position, 0.5));
  }
  assert.deepEqual(corridor.position(), corridor.end());
  near(corridor.end().x, 31);
});

test("tiles stream in, and a failed read is a fault", () => {
  const file = baked(new Level().floor(0, 0, 320, 30).triangles()).save();
  let broken = false;
  const mesh = NavMesh.open({
    size: file.length,
    read(offset, out) {
      if (broken) throw new Error("the disc is out");
      out.set(file.subarray(offset, offset + out.length));
    },
  });
  assert.deepEqual(mesh.keepTiles([[5, 0, 5]], 40, 50), { loaded: 2, evicted: 0, waiting: 0, faults: [] });
  assert.equal(new MeshQuery(mesh).findPath([5, 0, 5], [300, 0, 5], route), "not_resident");
  broken = true;
  const { evicted, faults } = mesh.keepTiles([310, 0, 5], 1, 2);
  assert.deepEqual([evicted, faults[0].tile, mesh.residency.totalTiles], [2, { x: 9, z: 0 }, 10]);
  assert.match(faults[0].message, /the disc is out/);
  assert.deepEqual(NavMesh.open(file).save(), file);
  refused(() => NavMesh.open({ size: 999, async read() {} }), "file", /async/);
});

test("a damaged file is refused", () => {
  const file = baked(yard()).save();
  const random = seeded(3);
  for (let tries = 0; tries < 300; ++tries) {
    const [damaged, at] = [file.slice(), Math.floor(random() * file.length)];
    damaged[at] ^= 1 << Math.floor(random() * 8);
    assert.throws(() => NavMesh.load(damaged), { code: /bad_data|unsupported/ });
    assert.throws(() => NavMesh.load(file.subarray(0, at)), { code: "bad_data" });
  }
});
