// Misuse is refused, and leaves the module working.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import * as wend from "../dist/index.js";
import { seeded, yard } from "./scenes.js";
import { baked, refused } from "./support.js";

const { Crowd, GridQuery, Ground, MeshQuery, NavMesh, Route, TileFunction, TileGrid } = wend;

function inNewProcess(code) {
  const start = `import * as wend from "${new URL("../dist/index.js", import.meta.url)}";
    const say = async (call) => { try { await call(); } catch (error) { console.log(error.code, error.message); } };`;
  return execFileSync(process.execPath, ["--input-type=module", "--eval", start + code], { encoding: "utf8" });
}

test("an error names the argument and what it should be", () => {
  const [ground, query, route] = [new Ground(), new MeshQuery(baked(yard())), new Route()];
  for (const [call, words] of [
    [() => wend.bake(ground, { walker: { radus: 1 } }), /walker has no field "radus"; it has radius, height/],
    [() => wend.bake(ground, { cell: "0.2" }), /cell must be a number, not "0.2"/],
    [() => wend.bake(ground, { cell: NaN }), /cell must be a number, not NaN/],
    [() => wend.bake(ground, { cell: 0.3, tileSize: 64 }), /63\.9 or 64\.2/],
    [() => wend.bake(route), /ground must be a Ground, not an instance of Route/],
    [() => query.findPath([1, 0, 1], [2, 0, 2]), /route must be a Route, not undefined/],
    [() => query.findPath([1, 1], [2, 0, 2], route), /start/],
    [() => query.findPath([1, 0, 1], { x: 2, y: 0 }, route), /goal\.z must be a number, not undefined/],
    [() => ground.addTriangles({ positions: [0, 0, 0], indices: [0, -1, 0] }), /indices\[1\] must be from 0/],
    [() => ground.addTriangles({ vertices: [] }), /no field "vertices"/],
    [() => ground.addCylinder({ base: [0, 0, 0], radius: 1 }), /height is missing/],
    [() => NavMesh.load("level.wend"), /file must be a Uint8Array or an ArrayBuffer, not "level.wend"/],
  ]) refused(call, "bad_argument", words);
});

test("disposing frees everything, and what is left says so", () => {
  const play = () => {
    const mesh = baked(yard());
    const [query, crowd] = [new MeshQuery(mesh), new Crowd(mesh)];
    const corridor = new wend.Corridor(query);
    assert.throws(() => baked(yard(), {}, { onProgress() { throw new Error(); } }));
    assert.throws(() => NavMesh.fromPolygons(yard(), { onWarning() { throw new Error(); } }));
    mesh[Symbol.dispose]();
    mesh.dispose();
    assert.ok(query.disposed && crowd.disposed && corridor.disposed);
    refused(() => crowd.step(1), "stale", /Crowd's NavMesh has been disposed of/);
    refused(() => new MeshQuery(mesh), "stale", /NavMesh has been disposed of/);
    return wend.memoryInUse();
  };
  const used = play();
  for (let round = 0; round < 5; ++round) assert.ok(play() < used + 256);
  const held = baked(yard());
  assert.ok(wend.memoryInUse() > used + 2000 && held.polygonCount > 0);
});

test("a callback cannot pull the ground from under its caller", () => {
  const grid = new TileGrid({ width: 4, height: 4, initial: 1 });
  const tiles = new TileFunction(() => tiles.dispose());
  refused(() => new GridQuery(tiles).findPath([0, 0], [3, 3], new Route()), "unsupported", /callback/);
  refused(() => baked(yard(), {}, { onProgress: () => grid.set(0, 0, 0) }), "unsupported", /callback/);
  const sly = { get x() { return grid.get(0, 0); }, y: 0 };
  refused(() => new GridQuery(grid).findPath(sly, [3, 3], new Route()), "unsupported", /getter/);
  assert.ok(!tiles.disposed && grid.get(0, 0) === 1);
});

test("no arguments break any method", () => {
  const random = seeded(7);
  const mesh = baked(yard());
  const grid = new TileGrid({ width: 9, height: 9, initial: 1 });
  const graph = new wend.Graph([0, 0, 0, 1, 0, 0], [0, 1]);
  const objects = [
    mesh, new MeshQuery(mesh), new wend.Corridor(new MeshQuery(mesh)), new Crowd(mesh, { capacity: 9 }), new Ground(),
    new Route(), new wend.Follower(), grid, new GridQuery(grid), new wend.FlowField(grid.range), graph,
    new wend.GraphQuery(graph), new wend.iso.Camera(80, 60), new wend.iso.HeightField(grid, 1, 9),
    new wend.iso.DepthSorter(), new wend.Random(1), new wend.Spring(), new wend.Spring3(),
  ];
  const odd = [
    undefined, null, NaN, Infinity, -1e300, 2 ** 32, 2 ** 53 - 1, 2n ** 64n, -1, "1", true, {}, { length: 2 ** 40 },
    [1e308, 0, Infinity], [2 ** 31 - 1, -(2 ** 31)], [[1, 2], null], new Uint8Array(9), new BigInt64Array(3),
    new DataView(new ArrayBuffer(8)), () => 1, ...objects,
  ];
  const sound = [0, 1, 0.5, 2 ** 22, [1, 1], [5, 0, 5], [30, 0, 5], [[5, 0, 5]], [[1, 1]], objects[5], grid, undefined];
  const any = (list) => list[Math.floor(random() * list.length)];
  let answered = 0;
  for (const object of objects) {
    const names = [];
    for (let kind = object; (kind = Object.getPrototypeOf(kind)) !== Object.prototype;) {
      const properties = Object.entries(Object.getOwnPropertyDescriptors(kind));
      names.push(...properties.filter(([, { value }]) => value).map(([name]) => name));
    }
    for (const name of names.filter((one) => !/constructor|dispose|^(args|keep|putIn|putState|takeState)$/.test(one))) {
      for (let tries = 0; tries < 150; ++tries) {
        try {
          object[name](...Array.from({ length: any([1, 2, 3, 4, 7]) }, () => any(random() < 0.25 ? odd : sound)));
          ++answered;
        } catch (error) {
          // A bad `out` is the one thing that the engine is left to refuse.
          assert.ok(error instanceof wend.WendError || error instanceof TypeError, `${name}: ${error}`);
          assert.doesNotMatch(error.message, /used again/, name);
        }
      }
    }
  }
  assert.ok(answered > 3000);
  assert.equal(new MeshQuery(baked(yard())).findPath([5, 0, 5], [30, 0, 5], new Route()), "complete");
});

test("loading says what went wrong, and may be tried again", () => {
  const said = inNewProcess(`
    await say(() => new wend.Route());
    await say(() => wend.init(new Uint8Array(9)));
    await wend.init();
    console.log(wend.version());`).split("\n");
  assert.match(said[0], /await init\(\)/);
  assert.match(said[1], /^file cannot load wend\.wasm/);
  assert.equal(said[2], JSON.parse(readFileSync(new URL("../package.json", import.meta.url))).version);
});

test("addresses past 2 GB work, and running out of memory is an error", () => {
  const said = inNewProcess(`
    await wend.init();
    const { wasm } = await import("${new URL("../dist/module.js", import.meta.url)}");
    for (const bytes of [1.95e9, 1.95e9]) wasm.exports.resize(0, bytes); // Untouched, they cost nothing.
    const grid = new wend.TileGrid({ width: 4096, height: 4096 });
    grid.assign(new Uint8Array(4096 * 4096).fill(9));
    console.log(grid.values().at(-1));
    await say(() => new wend.TileGrid({ width: 16384, height: 16384, bits: 32 }));
    await say(() => new wend.Route());`).split("\n");
  assert.equal(said[0], "9");
  assert.match(said[1], /^over_limit Wend ran out of memory/);
  assert.match(said[2], /cannot be used again/);
});
