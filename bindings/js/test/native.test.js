// Lockstep with the native library, through its command.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { Crowd, MeshQuery, NavMesh, Random, Route, walkers } from "../dist/index.js";
import { woods } from "./scenes.js";
import { baked } from "./support.js";

const program = fileURLToPath(new URL("../../../build/wend", import.meta.url));
const needsProgram = { skip: !existsSync(program) && "build/wend has not been built" };
const folder = mkdtempSync(join(tmpdir(), "wendnav-"));
after(() => rmSync(folder, { recursive: true }));

const run = (...words) => execFileSync(program, [...words, "--json"], { cwd: folder, encoding: "utf8", stdio: "pipe" });
const write = (name, rows) => writeFileSync(join(folder, name), rows.join("\n"));
const triples = (numbers) => Array.from({ length: numbers.length / 3 }, (_, i) => [...numbers.slice(3 * i, 3 * i + 3)]);

const level = woods(200);
const mesh = baked(level);
const query = new MeshQuery(mesh);

function trips(count) {
  const [random, middle] = [new Random(1), query.nearest([90, 0, 100], { reach: { vertical: 9 } })];
  const draw = () => Object.values(query.randomPointWithin(middle, 90, random)).slice(0, 3);
  writeFileSync(join(folder, "level.wend"), mesh.save());
  return Array.from({ length: count }, () => [draw(), draw()]);
}

test("a bake gives the same bytes", needsProgram, () => {
  write("level.obj", [
    ...triples(level.positions).map((point) => `v ${point.join(" ")}`),
    ...triples(level.indices).map((face) => `f ${face.map((index) => index + 1).join(" ")}`),
  ]);
  assert.ok(mesh.prepared);
  for (const [name, walker] of Object.entries(walkers)) {
    const tiles = name === "person" ? [] : ["--tiles", "0,0,2,2"];
    run("bake", "level.obj", "-o", "native.wend", "--walker", name, ...tiles);
    const ours = name === "person" ? mesh : baked(level, { walker }, { tiles: { begin: [0, 0], end: [2, 2] } });
    const theirs = readFileSync(join(folder, "native.wend"));
    assert.ok(theirs.equals(ours.save()) && NavMesh.load(theirs).hash() === ours.hash(), name);
  }
});

test("paths have the same bits", needsProgram, () => {
  const [route, all] = [new Route(), trips(100)];
  write("trips.csv", all);
  for (const exact of [false, true]) {
    const lines = run("path", "level.wend", "--queries", "trips.csv", ...(exact ? ["--exact"] : [])).trim().split("\n");
    all.forEach(([start, goal], i) => {
      const { status, length, points } = JSON.parse(lines[i]);
      const ours = [query.findPath(start, goal, route, { exact }), route.length, triples(route.positions())];
      assert.deepEqual(ours, [status, length, points]);
    });
  }
});

test("a crowd has the same hash", needsProgram, () => {
  const all = trips(200);
  write("agents.csv", ["x,y,z,goal_x,goal_y,goal_z", ...all]);
  const { hash } = JSON.parse(run("crowd", "level.wend", "--agents", "agents.csv", "--seconds", "20", "--hz", "30"));
  const crowd = new Crowd(mesh, { capacity: all.length, maxRadius: 100 });
  for (const [start, goal] of all) crowd.setTarget(crowd.add(start), goal);
  for (let tick = 0; tick < 600; ++tick) crowd.step(1 / 30);
  assert.equal(crowd.hash(), BigInt(`0x${hash}`));
});
