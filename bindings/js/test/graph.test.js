import assert from "node:assert/strict";
import { test } from "node:test";

import { Graph, GraphQuery, Route } from "../dist/index.js";
import { seeded } from "./scenes.js";
import { near, refused } from "./support.js";

const route = new Route();

test("costs are Bellman and Ford's, prepared or not", () => {
  for (let seed = 1; seed <= 10; ++seed) {
    const random = seeded(seed);
    const below = (count) => Math.floor(random() * count);
    const nodes = Float32Array.from({ length: 3 * 30 }, random);
    const edges = Array.from({ length: 70 }, (_, i) => ({
      from: i % 30, to: (i + 1 + below(29)) % 30, cost: 1 + below(9), twoWay: random() < 0.5,
    }));
    const costs = nodes.reduce((list, _, i) => (i < 30 ? [...list, i === 0 ? 0 : Infinity] : list), []);
    for (let pass = 0; pass < 30; ++pass) {
      for (const { from, to, cost, twoWay } of edges) {
        costs[to] = Math.min(costs[to], costs[from] + cost);
        if (twoWay) costs[from] = Math.min(costs[from], costs[to] + cost);
      }
    }
    const graph = new Graph(nodes, edges, { minCostPerMetre: "derived" });
    if (seed % 2) graph.prepare();
    const query = new GraphQuery(graph);
    costs.forEach((cost, goal) => {
      assert.equal(query.findPath(0, goal, route) === "complete" ? route.cost : Infinity, cost);
      if (cost < Infinity) assert.equal(query.edges().reduce((sum, edge) => sum + edges[edge].cost, 0), cost);
    });
  }
});

test("edges close, and places snap to them", () => {
  const graph = new Graph([[0, 0, 0], [3, 0, 0], [3, 0, 4], { x: 50, y: 0, z: 0 }], Uint32Array.of(0, 1, 1, 2, 2, 0));
  const query = new GraphQuery(graph);
  assert.deepEqual([graph.nodeCount, graph.edgeCount, graph.cost(2), ...graph.components()], [4, 3, 5, 0, 0, 0, 1]);
  graph.setOpen(2, false);
  graph.setCost(0, 10);
  query.findPathToAny(0, [3, 2], route);
  assert.deepEqual([route.cost, route.length, graph.isOpen(2), ...query.nodes()], [14, 7, false, 0, 1, 2]);
  assert.equal(query.findPath(0, 3, route, { partial: true }), "partial");
  assert.deepEqual([graph.nearestNode([40, 0, 0]), graph.nearestNode([40, 0, 0], 5)], [3, null]);
  near(graph.nearestOnEdge([9, 0, 1]).fraction, 0.25);
  refused(() => new Graph([0, 0, 0, 9, 0, 0], [{ from: 0, to: 1, cost: 1 }]), "bad_data", /edge 0/);
  refused(() => new Graph([0, 0, 0], [{ from: 0, to: 0 }, { from: 0.5, to: 0 }]), "bad_argument", /edges\[1\]: from/);
});
