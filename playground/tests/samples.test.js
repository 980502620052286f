import assert from "node:assert/strict";
import { test } from "node:test";

import { bake, Graph, Ground, init, MeshQuery, Route, walkers } from "wendnav";

import { source } from "./sources.js";

await init();

/** The length of a sample's trip, or Infinity if the walker cannot make it. */
function tripLength({ level: { positions, indices, areas }, trip }, walker) {
  const ground = new Ground();
  ground.addTriangles({ positions, indices, areas });
  const mesh = bake(ground, { walker }, { onWarning: assert.fail });
  const route = new Route();
  return new MeshQuery(mesh).findPath(...trip, route, { exact: true }) === "complete" ? route.length : Infinity;
}

test("the keep's tower can be climbed, and a large walker must use the gate", async () => {
  const keep = (await source("mesh/samples/keep.ts")).riverKeep();
  const [person, large] = [walkers.person, walkers.large].map((walker) => tripLength(keep, walker));
  assert.ok(person < large && large < Infinity, `${person} and ${large}`);
});

test("both top terraces can be reached, but the west one only over a narrow bridge", async () => {
  const terraces = (await source("mesh/samples/terraces.ts")).terraces();
  const west = { ...terraces, trip: [terraces.trip[0], [-24, 16, -14]] };
  assert.ok(tripLength(terraces, walkers.large) < tripLength(west, walkers.person));
  assert.ok(tripLength(west, walkers.person) < Infinity);
  assert.equal(tripLength(west, walkers.large), Infinity);
});

test("a small walker cuts through the maze's hedges", async () => {
  const maze = (await source("mesh/samples/maze.ts")).hedgeMaze();
  const [small, person] = [walkers.small, walkers.person].map((walker) => tripLength(maze, walker));
  assert.ok(small < 0.85 * person && person < Infinity, `${small} and ${person}`);
});

test("every road is joined to the rest", async () => {
  const { nodes, roads } = (await source("roads/network.ts")).makeNetwork();
  const edges = roads.flatMap((road) => road.nodes.slice(1).flatMap((to, i) => [road.nodes[i], to]));
  assert.equal(new Set(new Graph(nodes, edges).components()).size, 1);
});
