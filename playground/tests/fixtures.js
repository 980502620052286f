/** A floor of 10 by 10, facing up. */
export const square = {
  positions: [0, 0, 0, 0, 0, 10, 10, 0, 10, 10, 0, 0],
  indices: [0, 1, 2, 0, 2, 3],
  obj: "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4\n",
  draco: Buffer.from(
    "RFJBQ08CAgEBAAAABAIAAgAAAR//AREB/wAAAQAJAwAAAAAAAAAAAAAAAAAAAAAAIEEAAAAAAAAgQQAAIEEAAAAAAAAAAAAAAAAAAAAAAAAgQQ==",
    "base64",
  ),
};

/** The square, then two translations for instancing. */
export const squareBytes = Buffer.concat(
  [new Float32Array(square.positions), new Uint32Array(square.indices), new Float32Array([0, 0, 0, 20, 3, 0])].map(
    (array) => Buffer.from(array.buffer),
  ),
);

export const squareGltf = (changes = {}) => ({
  asset: { version: "2.0" },
  scenes: [{ nodes: [0] }],
  nodes: [{ mesh: 0 }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
  accessors: [
    { bufferView: 0, componentType: 5126, type: "VEC3", count: 4, min: [0, 0, 0], max: [10, 0, 10] },
    { bufferView: 1, componentType: 5125, type: "SCALAR", count: 6 },
    { bufferView: 2, componentType: 5126, type: "VEC3", count: 2 },
  ],
  bufferViews: [[0, 48], [48, 24], [72, 24]].map(([byteOffset, byteLength]) => ({ buffer: 0, byteOffset, byteLength })),
  buffers: [{ byteLength: squareBytes.length }],
  ...changes,
});

export function glb(json, binary = squareBytes) {
  const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
  const chunk = (type, bytes, fill) => {
    const padded = Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, fill)]);
    return Buffer.concat([words(padded.length), Buffer.from(type), padded]);
  };
  const body = Buffer.concat([chunk("JSON", Buffer.from(JSON.stringify(json)), " "), chunk("BIN\0", binary, 0)]);
  return Buffer.concat([Buffer.from("glTF"), words(2, 12 + body.length), body]);
}

export function dracoGlb(packed = square.draco) {
  const name = "KHR_draco_mesh_compression";
  const extensions = { [name]: { bufferView: 0, attributes: { POSITION: 0 } } };
  const json = squareGltf({
    extensionsUsed: [name],
    extensionsRequired: [name],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1, extensions }] }],
    accessors: squareGltf().accessors.map((accessor) => ({ ...accessor, bufferView: undefined })),
    bufferViews: [{ buffer: 0, byteLength: packed.length }],
    buffers: [{ byteLength: packed.length }],
  });
  return glb(json, packed);
}

/** A floor of 30 by 30 m. A wall 3 m high runs along x = 15 from z = 0 to z = 20. */
export const yard = `o floor
v 0 0 0\nv 0 0 30\nv 30 0 30\nv 30 0 0\nf 1 2 3 4
o wall
v 15 0 0\nv 15 0 20\nv 15 3 20\nv 15 3 0\nf 5 6 7 8\nf 8 7 6 5
`;
