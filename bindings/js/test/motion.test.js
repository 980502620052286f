import assert from "node:assert/strict";
import { test } from "node:test";

import * as wend from "../dist/index.js";
import { near } from "./support.js";

function corner(metric) {
  const route = new wend.Route(metric);
  for (const point of [[0, 0, 0], [2, 0, 0], [4, 0, 0], [4, 4, 3]]) route.push(point);
  return route;
}

test("a route is measured, sampled and followed", () => {
  const route = corner();
  route.simplify();
  assert.deepEqual([route.size, route.length, corner(wend.metrics.plan()).length], [3, 9, 7]);
  assert.deepEqual([route.sample(6.5), route.project([1, 0, -5])], [{ x: 4, y: 2, z: 1.5 }, 1]);
  const follower = new wend.Follower({ lookahead: 1 });
  follower.follow(route);
  assert.deepEqual(follower.update([2, 0, 0.5]), {
    state: "following", aim: { x: 3, y: 0, z: 0 }, place: { x: 2, y: 0, z: 0 }, progress: 2, remaining: 7,
  });
  assert.equal(follower.advance(99).state, "arrived");
  route.setMetric(wend.metrics.isometric());
  near(route.length, 7 * Math.hypot(32, 16));
});

test("smoothing has its closed form, at any frame rate", () => {
  near(wend.damp(1, 5, 2, 0.3), 5 - 4 * Math.exp(-0.6));
  near(wend.dampTracking(0, 4, 4, 2, 1), 2 + 2 * Math.exp(-2));
  near(wend.angleDelta(3, -3), 2 * Math.PI - 6);
  near(wend.lerpAngle(3, -3, 0.25), 3 + (2 * Math.PI - 6) / 4);
  near(wend.dampAngle(3, -3, 99, 1), wend.wrapAngle(-3 + 2 * Math.PI));
  const [spring, spring3] = [new wend.Spring(1), new wend.Spring3([0, 1, 0])];
  for (let frame = 0; frame < 10; ++frame) spring.step(0, 0, 3, 0.1);
  near(spring.value, 4 * Math.exp(-3));
  near(spring3.step([0, 0, 0], [0, 0, 0], 3, 1).y, spring.value);
  near(spring3.velocity.y, spring.velocity);
  near(new wend.Spring(3).stepAngle(-3, 0, 99, 1), -3);
});

test("maths and random numbers", () => {
  for (const name of ["sin", "cos", "exp", "log"]) near(wend.maths[name](1.7), Math[name](1.7), 1e-14);
  near(wend.maths.atan2(1, -2), Math.atan2(1, -2), 1e-14);
  // SplitMix64's first output for the seed 0.
  assert.equal(new wend.Random(0).unit(), Number(0xe220a8397b1dcdafn >> 11n) / 2 ** 53);
  const random = new wend.Random(2n ** 63n);
  assert.equal(new Set(Array.from({ length: 99 }, () => random.below(3))).size, 3);
  near(random.between(7, 9), 8, 1);
});
