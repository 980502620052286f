import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { FlowField, GridQuery, Route, TileFunction, TileGrid } from "../dist/index.js";
import { seeded } from "./scenes.js";
import { near, publicFile, refused } from "./support.js";

const route = new Route();

function randomGrid(seed) {
  const random = seeded(seed);
  const grid = new TileGrid({ width: 14, height: 11, origin: [-3, 2] });
  grid.fillFrom(() => Math.floor(random() * 5));
  return grid;
}

/** Costs of straight steps from a tile, by relaxing until nothing changes. */
function costsFrom(grid, start) {
  const costs = new Map([[String(start), 0]]);
  for (let changed = true; changed;) {
    changed = false;
    for (const [key, cost] of [...costs]) {
      const [x, y] = key.split(",").map(Number);
      for (const next of [[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]]) {
        const through = cost + 10 * grid.get(...next);
        if (through === cost || through >= (costs.get(String(next)) ?? Infinity)) continue;
        costs.set(String(next), through);
        changed = true;
      }
    }
  }
  return costs;
}

test("paths, reach and flow fields cost what brute force does, from stored tiles or a function", () => {
  const options = { diagonals: false };
  for (let seed = 1; seed <= 20; ++seed) {
    const grid = randomGrid(seed);
    const [start, goal] = [[-2, 3], [9, 11]];
    const costs = costsFrom(grid, start);
    for (const weights of [grid, new TileFunction((x, y) => grid.get(x, y))]) {
      const query = new GridQuery(weights);
      const status = query.findPath(start, goal, route, options);
      assert.equal(status === "complete" ? route.cost : undefined, costs.get(String(goal)));
      assert.deepEqual(new Map(query.reach(start, 9999, options).map(({ x, y, cost }) => [`${x},${y}`, cost])), costs);
      const field = new FlowField(grid.range);
      field.build(weights, [goal], options);
      if (grid.get(...goal) > 0) assert.equal(field.costAt(...start), costs.get(String(goal)) ?? -1);
      assert.equal(field.costs()[14 + 1], field.costAt(...start));
      assert.equal(field.directions()[14 + 1], field.dirAt(...start));
      assert.deepEqual(field.step(...start) ?? { x: -2, y: 3 }, grid.neighbor(start, field.dirAt(...start)));
      assert.equal(field.builtVersion, weights === grid ? grid.version : null);
    }
  }
});

const [map, needsData] = publicFile("grids", "den520d.map");
test("lengths are the published ones", needsData, () => {
  const rows = readFileSync(map, "utf8").trim().split(/\r?\n/).slice(4);
  const grid = new TileGrid({ width: rows[0].length, height: rows.length });
  grid.fillFrom((x, y) => (rows[y][x] === "." ? 1 : 0));
  grid.prepare({ precise: true });
  assert.ok(grid.prepared({ precise: true }));
  const query = new GridQuery(grid);
  for (const line of readFileSync(`${map}.scen`, "utf8").trim().split("\n").slice(1)) {
    const [x0, y0, x1, y1, length] = line.trim().split(/\s+/).slice(4).map(Number);
    query.findPath([x0, y0], [x1, y1], route, { precise: true });
    near(route.length, length, 1e-3);
  }
});

test("a fractional weight is refused, wherever it comes from, and nothing changes", () => {
  const grid = randomGrid(1);
  const before = grid.values();
  refused(() => grid.set(0, 3, 1.5), "bad_argument", /weight must be a whole number, not 1\.5/);
  refused(() => grid.fill(0.5), "bad_argument", /whole number/);
  refused(() => grid.fillFrom((x) => (x === 4 ? 2.5 : 1)), "bad_argument", /tile \(4, 2\).*2\.5/);
  refused(() => grid.assign(Float32Array.from(before).fill(1.25, 9)), "bad_argument", /weights\[9\].*1\.25/);
  refused(() => grid.assign([...before].fill(256, 9)), "bad_argument", /from 0 to 255/);
  refused(() => grid.assign([1]), "bad_argument", /14 by 11/);
  refused(() => new TileGrid({ width: 2, height: 2, initial: 0.1 }), "bad_argument", /initial/);
  assert.deepEqual(grid.values(), before);

  const field = new FlowField(grid.range);
  field.build(grid, [[1, 5]]);
  const costs = field.costs();
  const fractional = new TileFunction((x) => (x > 2 ? 1.5 : 1));
  refused(() => new GridQuery(fractional).findPath([0, 0], [9, 0], route), "bad_argument", /1\.5/);
  refused(() => field.build(fractional, [[0, 5]]), "bad_argument", /1\.5/);
  assert.deepEqual(field.costs(), costs);
});

test("options, layouts and wide tiles", () => {
  const grid = new TileGrid({ width: 9, height: 9, bits: 32, initial: 1, outside: -1 });
  grid.fill(0, { x0: 4, y0: 0, x1: 5, y1: 8 });
  grid.set(0, 8, 2 ** 32 - 1);
  assert.deepEqual([grid.passableCount, grid.get(-1, 0), grid.values()[72]], [73, -1, 2 ** 32 - 1]);
  const query = new GridQuery(grid);
  const search = (options) => [query.findPath([0, 0], { x: 8, y: 0 }, route, options), route.cost];
  assert.deepEqual(search(), ["complete", 6 * 14 + 12 * 10]);
  assert.deepEqual(search({ cutCorners: true }), ["complete", 8 * 14 + 8 * 10]);
  assert.deepEqual(search({ bounds: { x0: 0, y0: 0, x1: 9, y1: 8 }, partial: true }), ["partial", 30]);
  assert.equal(search({ unitSize: 2 })[0], "unreachable");
  assert.equal(search({ budget: 1 })[0], "budget_spent");
  assert.equal(query.resume(route, Infinity), "complete");
  query.simplify(route);
  assert.ok(route.size <= 5 && !query.lineOfSight([0, 0], [8, 0]) && query.lineOfSight([0, 0], [3, 7]));
  query.findPathToAny([0, 0], [[8, 0], [0, 5]], route);
  assert.deepEqual([route.goalIndex, grid.directionAt(route, 1)], [1, 3]);

  const hexes = new TileGrid({ width: 9, height: 9, initial: 1, layout: { shape: "hexagonal" } });
  const inTiles = new Route(hexes.metric());
  new GridQuery(hexes).findPath([0, 0], [2, 4], inTiles);
  near(inTiles.length, 4);
  assert.deepEqual(hexes.tileAt(hexes.position([3, 1])), { x: 3, y: 1 });
  assert.equal(hexes.position([3, 1]).x, 3.5);
});
