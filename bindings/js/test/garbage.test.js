import assert from "node:assert/strict";
import { test } from "node:test";
import { GCProfiler } from "node:v8";

import * as wend from "../dist/index.js";
import { yard } from "./scenes.js";
import { baked } from "./support.js";

/** Bytes of JavaScript's heap that a frame takes, at best, once the engine has compiled it. */
async function garbageOf(frame) {
  const frames = 2000;
  let least = Infinity;
  for (let round = 0; round < 60 && least >= 1; ++round) {
    const profiler = new GCProfiler();
    profiler.start();
    const before = process.memoryUsage().heapUsed;
    for (let i = 0; i < frames; ++i) frame();
    const grown = process.memoryUsage().heapUsed - before;
    if (profiler.stop().statistics.length === 0) least = Math.min(least, grown / frames);
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
  return least;
}

test("a frame makes no garbage, on either heap", async () => {
  const mesh = baked(yard());
  const [query, route, crowd] = [new wend.MeshQuery(mesh), new wend.Route(), new wend.Crowd(mesh)];
  const agents = [5, 6, 7].map((z) => crowd.add([5.5, 0, z]));
  const grid = new wend.TileGrid({ width: 16, height: 16, initial: 1 });
  const [gridQuery, follower] = [new wend.GridQuery(grid), new wend.Follower()];
  const [start, goal] = [{ x: 1.5, y: 0.1, z: 2.5 }, { x: 30.5, y: 0.1, z: 5.5 }];
  const [sorter, boxes] = [new wend.iso.DepthSorter(), Float32Array.of(0.5, 1.5, 1, 1, 9, 0)];
  const [from, to] = [{ x: 1, y: 1 }, { x: 9, y: 4 }];
  const [floats, states, options] = [new Float32Array(99), new Uint8Array(9), { exact: true, filter: 0 }];
  const [status, point, guidance] = [crowd.status(agents[0]), query.nearest(start), follower.update(start)];
  const visit = () => {};
  const frame = () => {
    goal.z = (goal.z + 0.37) % 39;
    crowd.setTarget(agents[0], goal);
    crowd.step(1 / 64);
    crowd.forEachEvent(visit);
    crowd.positions(floats);
    crowd.velocities(floats);
    crowd.states(states);
    crowd.status(agents[1], status);
    query.nearest(goal, undefined, point);
    gridQuery.findPath(from, to, route);
    query.findPath(start, goal, route, options);
    route.positions(floats);
    follower.follow(route);
    follower.update(start, guidance);
    mesh.update();
    sorter.clear();
    sorter.addBoxes(boxes);
    sorter.sort();
  };
  assert.ok(await garbageOf(() => void crowd.positions()) > 50, "the measure sees garbage");
  const bytes = await garbageOf(frame);
  assert.ok(bytes < 1, `${bytes} bytes a frame`);
  const used = wend.memoryInUse();
  for (let i = 0; i < 1000; ++i) frame();
  assert.equal(wend.memoryInUse(), used);
});
