import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";

import { bake, Ground, init, WendError } from "../dist/index.js";

await init();

export function baked(triangles, settings, options) {
  const ground = new Ground();
  try {
    ground.addTriangles(triangles);
    return bake(ground, settings, options);
  } finally {
    ground.dispose();
  }
}

export function refused(call, code, words) {
  assert.throws(call, (error) => {
    assert.ok(error instanceof WendError, error);
    assert.match(error.message, words);
    assert.equal(error.code, code, error.message);
    return true;
  });
}

export function near(actual, expected, tolerance = 1e-9) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

/** The path of a public map, and the options of a test that needs it. */
export function publicFile(...parts) {
  const file = join(process.env.WEND_DATA ?? "", ...parts);
  return [file, { skip: !existsSync(file) && "WEND_DATA does not name the folder of public maps" }];
}
