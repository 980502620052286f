import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { NodeIO } from "@gltf-transform/core";

import { seeded, woods } from "../test/scenes.js";

const publicLevels = [
  ["nav_test.obj", 1], ["dungeon.obj", 1], ["undulating.obj", 1], ["proto-level.glb", 1], ["zdm2.glb", 1],
  ["dutility.obj", 0.05], ["trespass.obj", 0.05],
];

function readObj(file, positions, indices) {
  for (const line of readFileSync(file, "utf8").split("\n")) {
    const [keyword, ...words] = line.trim().split(/\s+/);
    if (keyword === "v") positions.push(...words.slice(0, 3).map(Number));
    const corners = keyword === "f" ? words.map((word) => parseInt(word) - 1) : [];
    for (let i = 2; i < corners.length; ++i) indices.push(corners[0], corners[i - 1], corners[i]);
  }
}

async function readGlb(file, positions, indices) {
  const document = await new NodeIO().setLogger({ debug() {}, info() {}, warn() {}, error() {} }).read(file);
  for (const node of document.getRoot().listNodes()) {
    const m = node.getWorldMatrix();
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      const first = positions.length / 3;
      const vertices = primitive.getAttribute("POSITION");
      for (let i = 0; i < vertices.getCount(); ++i) {
        const [x, y, z] = vertices.getElement(i, []);
        for (const row of [0, 1, 2]) positions.push(m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row]);
      }
      for (const index of primitive.getIndices().getArray()) indices.push(first + index);
    }
  }
}

/** The woods, and the public levels if WEND_DATA names their folder. */
export async function levels() {
  const found = [{ name: "woods", ...woods(256) }];
  for (const [name, scale] of publicLevels) {
    const file = join(process.env.WEND_DATA ?? "", "levels", name);
    if (!existsSync(file)) continue;
    const [positions, indices] = [[], []];
    await (name.endsWith(".obj") ? readObj : readGlb)(file, positions, indices);
    found.push({ name, positions: Float32Array.from(positions, (v) => v * scale), indices: Uint32Array.from(indices) });
  }
  if (found.length === 1) console.log("The public levels are skipped: WEND_DATA does not name their folder.");
  return found;
}

/** Draws points from a level's own gentle triangles, evenly in plan, so that no mesh has a say in them. */
export function groundPoints({ positions, indices }, seed) {
  const random = seeded(seed);
  const faces = [];
  let total = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((k) => Array.from(positions.subarray(3 * indices[i + k], 3 * indices[i + k] + 3)));
    const [u, v] = [b, c].map((corner) => corner.map((value, axis) => value - a[axis]));
    const up = u[2] * v[0] - u[0] * v[2];
    if (up <= Math.hypot(u[1] * v[2] - u[2] * v[1], u[0] * v[1] - u[1] * v[0])) continue;
    faces.push({ a, u, v, end: (total += up) });
  }
  return () => {
    const at = random() * total;
    const { a, u, v } = faces.find((face) => face.end > at);
    let [s, t] = [random(), random()];
    if (s + t > 1) [s, t] = [1 - s, 1 - t];
    const [x, y, z] = a.map((value, axis) => value + s * u[axis] + t * v[axis]);
    return { x, y, z };
  };
}
