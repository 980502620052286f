import assert from "node:assert/strict";
import { test } from "node:test";

import { MeshoptEncoder } from "meshoptimizer/encoder";

import { glb, square, squareBytes, squareGltf, yard } from "./fixtures.js";
import { source } from "./sources.js";

const { readLevel } = await source("files/read.ts");
const { upright, without } = await source("files/level.ts");

globalThis.fetch = (address) => assert.fail(`fetched ${address}`);

const read = (name, content, ...others) => readLevel([new File([content], name), ...others]);

/** The area in plan of the faces that look up, and of those that look down. */
function areas({ positions, indices }) {
  const sums = { up: 0, down: 0 };
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => positions.subarray(3 * indices[i + corner]));
    const area = ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2;
    sums[area > 0 ? "up" : "down"] += Math.abs(area);
  }
  return sums;
}

function extent({ positions }, axis) {
  const values = positions.filter((_, i) => i % 3 === axis);
  return [Math.min(...values), Math.max(...values)].map((value) => Math.round(value * 1e6) / 1e6 + 0);
}

test("an OBJ reads the same however it was saved", async () => {
  const clean = await read("a.obj", square.obj);
  assert.deepEqual(areas(clean), { up: 100, down: 0 });
  const utf16 = Buffer.from(`\ufeff${square.obj}`, "utf16le");
  const variants = {
    crlf: square.obj.replaceAll("\n", "\r\n"),
    cr: square.obj.replaceAll("\n", "\r"),
    bom: `\ufeff${square.obj}`,
    utf16,
    utf16be: Buffer.from(utf16).swap16(),
    capitals: square.obj.toUpperCase(),
    tabs: square.obj.replaceAll(" ", " \t"),
    comments: `# C:\\levels\\\n${square.obj.replaceAll("\n", " # note\n\n")}`,
    continued: square.obj.replace("f 1 2 ", "f 1 2\\\r\n"),
    commas: square.obj.replaceAll("10", "10,0"),
    relative: square.obj.replace("1 2 3 4", "-4 -3 -2 -1"),
    slashes: square.obj.replace("1 2 3 4", "1/9/9 2//9 3/9 4"),
    forward: `f 1 2 3 4\n${square.obj.replace(/f.*/, "")}`,
    lines: `mtllib gone.mtl\nusemtl gone\n${square.obj}l 1 2\np 3`,
  };
  for (const [name, content] of Object.entries(variants)) {
    assert.deepEqual(await read("A.OBJ", content), clean, name);
  }
});

test("a concave face keeps its area and its side, from any first corner", async () => {
  let state = 1;
  const random = () => (state = (state * 48271) % 0x7fffffff) / 0x7fffffff;
  for (let count = 4; count < 60; count++) {
    const radii = Array.from({ length: count }, () => 1 + 9 * random());
    const step = (2 * Math.PI) / count;
    const area = radii.reduce((sum, radius, i) => sum + (radius * radii.at(i - 1) * Math.sin(step)) / 2, 0);
    const vertices = radii.map((radius, i) => `v ${radius * Math.sin(i * step)} 0 ${radius * Math.cos(i * step)}`);
    const corners = radii.map((_, i) => i + 1);
    const [side, other] = count % 2 ? ["up", "down"] : ["down", "up"];
    if (side === "down") corners.reverse();
    const found = areas(await read("star.obj", `${vertices.join("\n")}\nf ${corners.join(" ")}`));
    assert.ok(Math.abs(found[side] - area) < 1e-3 && found[other] < 1e-3, `${count} corners`);
  }
});

test("parts can be left out, and a z-up level in centimetres stood up", async () => {
  const level = await read("yard.obj", yard);
  assert.deepEqual(level.parts.map(({ name }) => name), ["floor", "wall"]);
  assert.deepEqual(areas(without(level, new Set(["floor"]))), { up: 0, down: 0 });
  assert.equal(without(level, new Set(["wall"])).indices.length, 6);
  const stood = upright(await read("z.obj", "v 0 0 50\nv 100 0 50\nv 0 200 50\nf 1 2 3"), 0.01, true);
  assert.deepEqual([0, 1, 2].map((axis) => extent(stood, axis)), [[0, 1], [0.5, 0.5], [-2, 0]]);
  assert.deepEqual(areas(stood), { up: 1, down: 0 });
});

test("nodes are placed, mirrored and instanced", async () => {
  const nested = [{ translation: [5, 1, 0], children: [1] }, { scale: [-2, 1, 1], mesh: 0 }];
  const mirrored = await read("a.GLB", glb(squareGltf({ nodes: nested })));
  assert.deepEqual(extent(mirrored, 0), [-15, 5]);
  assert.deepEqual(areas(mirrored), { up: 200, down: 0 });

  const turned = await read("a.glb", glb(squareGltf({ nodes: [{ mesh: 0, rotation: [0, 0.71, 0, 0.71] }] })));
  const corners = [...turned.positions].map((value) => value + 0);
  assert.deepEqual(corners, [0, 0, 0, 10, 0, 0, 10, 0, -10, 0, 0, -10]);

  const extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 2 } } };
  const nodes = [{ mesh: 0, scale: [1, 2, -1], extensions }];
  const copies = await read("a.glb", glb(squareGltf({ nodes, extensionsUsed: Object.keys(extensions) })));
  assert.deepEqual([extent(copies, 0), extent(copies, 1)], [[0, 30], [0, 6]]);
  assert.deepEqual(areas(copies), { up: 200, down: 0 });

  const shared = [{ mesh: 0, name: "left wing" }, { mesh: 0, name: "<b>", translation: [10, 0, 0] }];
  const sceneless = await read("a.glb", glb(squareGltf({ nodes: shared, scenes: undefined })));
  assert.deepEqual(sceneless.parts.map(({ name }) => name), ["left wing", "<b>"]);
  assert.deepEqual(extent(sceneless, 0), [0, 20]);
});

test("meshopt is decoded", async () => {
  await MeshoptEncoder.ready;
  const packed = Buffer.from(MeshoptEncoder.encodeGltfBuffer(squareBytes.subarray(0, 48), 4, 12, "ATTRIBUTES"));
  const json = squareGltf({ extensionsUsed: ["EXT_meshopt_compression"] });
  const place = { buffer: 0, byteOffset: squareBytes.length, byteLength: packed.length };
  const extensions = { EXT_meshopt_compression: { ...place, byteStride: 12, count: 4, mode: "ATTRIBUTES" } };
  json.bufferViews[0] = { buffer: 1, byteLength: 48, extensions };
  const level = await read("a.glb", glb(json, Buffer.concat([squareBytes, packed])));
  assert.deepEqual([...level.positions], square.positions);
});

test("a glTF's buffer is inline or comes with it, and textures are not looked for", async () => {
  const gltf = (uri) => {
    const json = squareGltf({
      buffers: [{ uri, byteLength: squareBytes.length }],
      images: [{ uri: "gone.png" }],
      textures: [{ source: 0 }],
      materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
      extensionsRequired: ["KHR_texture_basisu"],
    });
    json.meshes[0].primitives[0].material = 0;
    return `\ufeff${JSON.stringify(json)}`;
  };
  const inline = await read("a.gltf", gltf(`data:application/octet-stream;base64,${squareBytes.toString("base64")}`));
  assert.deepEqual([[...inline.positions], inline.warnings], [square.positions, []]);
  assert.deepEqual(await read("a.gltf", gltf("data/my%20level.bin"), new File([squareBytes], "My level.BIN")), inline);
  await assert.rejects(read("a.gltf", gltf("level.bin")), /"level.bin", and this page fetches nothing/);
  await assert.rejects(read("a.gltf", gltf("a.bin"), new File(["abc"], "a.bin")), /cut short: 3 bytes of 96/);
});

test("what is odd but readable gives a warning", async () => {
  assert.match((await read("a.obj", `${square.obj}curv 0 1 1 2`)).warnings[0], /line 6: skipped "curv"/);
  const json = squareGltf({ extensionsRequired: ["ACME_shapes"] });
  assert.match((await read("a.glb", glb(json))).warnings[0], /"ACME_shapes" is ignored/);
});

test("a bad file is refused with its cause", async () => {
  const bytes = (change) => {
    const copy = Buffer.from(squareBytes);
    change(copy);
    return glb(squareGltf(), copy);
  };
  const counted = (count) => glb(squareGltf({ accessors: squareGltf().accessors.map((each) => ({ ...each, count })) }));
  const cases = [
    ["a.fbx", "x", /opens .obj, .glb, .gltf and .wend/],
    ["obj", "x", /opens .obj/],
    ["a.obj", "", /empty/],
    ["a.obj", "hello", /no faces/],
    ["a.obj", glb(squareGltf()), /binary/],
    ["a.obj", square.obj.replace("v 0 0 10", "v 0 1.#QNAN0 10"), /line 2: .*"1.#QNAN0" is not a finite/],
    ["a.obj", square.obj.replace("v 0 0 10", "v 0 0"), /line 2: .*three coordinates/],
    ["a.obj", square.obj.replace("v 0 0 10", "v0 0 10"), /line 2: .*needs spaces/],
    ["a.obj", square.obj.replace("v 0 0 10", "v 0 0.5 1,5"), /line 2: "1,5" has a comma/],
    ["a.obj", square.obj.replace("v 0 0 10", "v 0 0 1,000"), /line 2: "1,000" has a comma/],
    ["a.obj", square.obj.replace("v 0 0 10", "v 0 0 1e600"), /line 2: .*not a finite/],
    ["a.obj", square.obj.replace("3 4", "3 5"), /line 5: index 5 is past the file's 4/],
    ["a.obj", square.obj.replace("3 4", "3 0"), /line 5: index 0/],
    ["a.obj", square.obj.slice(0, -5), /line 5: a face needs/],
    ["a.obj", `${square.obj}${`f${" 1".repeat(10_000)}\n`.repeat(301)}`, /over 3,000,000 triangles/],
    ["a.glb", square.obj, /not a GLB/],
    ["a.gltf", "null", /not glTF/],
    ["a.glb", glb(squareGltf({ nodes: [{}] })), /no triangles/],
    ["a.glb", glb(squareGltf({ nodes: [{ mesh: 3 }] })), /nodes\[0\] names meshes\[3\]/],
    ["a.glb", glb(squareGltf({ nodes: [{ children: [1] }, { children: [0] }] })), /its own ancestor/],
    ["a.glb", glb(squareGltf({ meshes: [{}] })), /damaged/],
    ["a.glb", glb(squareGltf({ buffers: [{ uri: "level.bin", byteLength: 96 }] })), /fetches nothing/],
    ["a.glb", counted(99), /damaged/],
    ["a.glb", counted(4e9), /limit/],
    ["a.glb", bytes((copy) => copy.writeFloatLE(NaN, 12)), /vertex 1 .* not at a finite/],
    ["a.glb", bytes((copy) => copy.writeUInt32LE(4, 48)), /names vertex 4, but has only 4/],
  ];
  for (const [name, content, cause] of cases) await assert.rejects(read(name, content), cause);
  await assert.rejects(read("a.obj", square.obj, new File(["x"], "b.glb")), /one at a time/);
  await assert.rejects(readLevel([{ name: "big.glb", size: 200e6 + 1e5 }]), /limit is 200 MB/);
});

test("a GLB that is cut short anywhere says so", async () => {
  const whole = glb(squareGltf());
  for (let size = 4; size < whole.length; size += 7) {
    await assert.rejects(read("a.glb", whole.subarray(0, size)), /cut short/);
  }
});
