import assert from "node:assert/strict";
import { test } from "node:test";

import { agentStates, Crowd, Route, stepTogether } from "../dist/index.js";
import { Level, yard } from "./scenes.js";
import { baked, near, refused } from "./support.js";

const field = baked(new Level().floor(-20, -20, 20, 20).triangles());

function swapAcrossACircle(crowd, count, turn = 0) {
  return Array.from({ length: count }, (_, i) => {
    const [x, z] = [Math.cos, Math.sin].map((part) => 10 * part((2 * Math.PI * (i + turn)) / count));
    const agent = crowd.add([x, 0, z], { speed: 3.5 });
    crowd.setTarget(agent, [-x, 0, -z]);
    return agent;
  });
}

function closest(positions) {
  let least = Infinity;
  for (let a = 0; a < positions.length; a += 3) {
    for (let b = 0; b < a; b += 3) {
      least = Math.min(least, Math.hypot(positions[a] - positions[b], positions[a + 2] - positions[b + 2]));
    }
  }
  return least;
}

test("walkers all arrive, and never overlap", () => {
  const crowd = new Crowd(field);
  const agents = swapAcrossACircle(crowd, 30);
  const arrived = new Set();
  for (let tick = 0; tick < 900; ++tick) {
    crowd.step(1 / 30);
    crowd.forEachEvent((agent, kind) => kind === "arrived" && arrived.add(agent));
    assert.ok(closest(crowd.positions()) > 0.69);
  }
  assert.deepEqual(arrived, new Set(agents));
  assert.ok(crowd.states().every((state) => agentStates[state] === "arrived"));
});

test("crowds that step together keep apart", () => {
  const crowds = [new Crowd(field), new Crowd(field)];
  crowds.forEach((crowd, i) => swapAcrossACircle(crowd, 8, i / 2));
  for (let tick = 0; tick < 200; ++tick) {
    stepTogether(crowds, 1 / 30);
    assert.ok(closest(crowds.flatMap((crowd) => [...crowd.positions()])) > 0.69);
  }
  assert.ok(crowds[1].positions()[0] < 0);
});

test("bulk reads agree with each agent's status", () => {
  const crowd = new Crowd(field);
  crowd.remove(swapAcrossACircle(crowd, 5)[2]);
  crowd.step(0.5);
  const statuses = [...crowd.agents()].map((agent) => crowd.status(agent));
  assert.deepEqual([...crowd.agents()].map(Crowd.indexOf), [0, 1, 3, 4]);
  assert.deepEqual([...crowd.positions()], statuses.flatMap(({ position }) => Object.values(position)));
  assert.deepEqual([...crowd.velocities()], statuses.flatMap(({ velocity }) => Object.values(velocity)));
  assert.deepEqual(crowd.positions(new Float32Array(12)), Float32Array.from(crowd.positions()));
  refused(() => crowd.positions(new Float32Array(11)), "bad_argument", /at least 12/);
});

test("an agent of no size has the mesh's", () => {
  const crowd = new Crowd(baked(new Level().floor(-5, -5, 5, 5).triangles(), { walker: { radius: 0.5, height: 2 } }));
  const { radius, height } = crowd.settings(crowd.add([0, 0, 0]));
  assert.deepEqual([radius, height], [0.5, 2]);
});

test("every setting reaches its own field, and a change keeps the rest", () => {
  const settings = {
    radius: 0.5, height: 1.5, speed: 2, acceleration: 6, separation: 0.25, arrivalRadius: 0.75, filter: 3, priority: -4,
    layers: 5, avoids: 2 ** 31, fixed: true, crossesLinks: false,
  };
  const crowd = new Crowd(field, { capacity: 1, maxRadius: 0.5 });
  const agent = crowd.add([0, 0, 0], settings);
  assert.deepEqual(crowd.settings(agent), settings);
  crowd.setSettings(agent, { avoids: ~1 });
  crowd.setSpeed(agent, 3);
  assert.deepEqual(crowd.settings(agent), { ...settings, avoids: 2 ** 32 - 2, speed: 3 });
  refused(() => crowd.setSettings(agent, { radius: 0.6 }), "bad_argument", /radius/);
  refused(() => crowd.add([5, 0, 0]), "over_limit", /capacity/);
  crowd.remove(agent);
  assert.notEqual(crowd.add([5, 0, 0]), agent);
  refused(() => crowd.status(agent), "stale", /agent/);
});

test("an agent is steered, moved, and taken over a link", () => {
  const mesh = baked(yard());
  mesh.addLink({ from: [17, 0, 10], to: [23, 0, 10], id: 7 });
  const crowd = new Crowd(mesh);
  const agent = crowd.add([5, 0, 5], { crossesLinks: false });
  crowd.setVelocity(agent, { x: 0, z: 1 });
  crowd.step(2);
  near(crowd.status(agent).position.z, 7, 0.1);
  crowd.teleport(agent, [15, 0, 10]);
  crowd.setPosition(agent, [16, 0, 10]);
  crowd.setTarget(agent, [26, 0, 10]);
  crowd.step(3);
  const { state, link, linkEnd } = crowd.status(agent);
  assert.deepEqual([state, link, linkEnd.x], ["at_link", 7, 23]);
  crowd.finishLink(agent);
  crowd.step(0.2);
  const route = new Route();
  crowd.route(agent, route);
  near(route.point(route.size - 1).x, 26);
  crowd.clearTarget(agent);
  assert.equal(crowd.status(agent).state, "idle");
});

test("a snapshot replays to the bit", () => {
  const [crowd, copy] = [new Crowd(field), new Crowd(field)];
  swapAcrossACircle(crowd, 20);
  crowd.step(2);
  copy.restore(crowd.snapshot());
  const before = crowd.hash();
  for (const one of [crowd, copy]) one.step(2);
  assert.equal(copy.hash(), crowd.hash());
  assert.notEqual(before, crowd.hash());
});
