// A glTF's JSON and buffers, cut down to its shapes so that GLTFLoader has nothing to fetch.
import { messageOf, quoted, whole } from "../shell/text";
import { decodeText } from "./decode";
import { maxFileBytes, maxTriangles } from "./level";

type Extensions = Partial<Record<string, { attributes?: Attributes; count?: number; byteStride?: number }>>;
type Attributes = Partial<Record<string, number>>;

interface Primitive {
  attributes?: Attributes;
  indices?: number;
  material?: number;
  mode?: number;
  targets?: unknown;
  extensions?: Extensions;
}

interface GltfNode {
  children?: number[];
  mesh?: number;
  skin?: number;
  camera?: number;
  weights?: unknown;
  extras?: unknown;
  extensions?: Extensions;
}

export interface Gltf {
  asset?: { version?: unknown };
  scene?: number;
  scenes?: { nodes?: number[] }[];
  nodes?: GltfNode[];
  meshes?: { primitives: Primitive[] }[];
  materials?: { pbrMetallicRoughness?: { baseColorFactor?: number[] } }[];
  accessors?: { count: number; bufferView?: number }[];
  bufferViews?: { buffer: number; extensions?: Extensions }[];
  buffers?: { uri?: string; byteLength: number }[];
  extensionsUsed?: string[];
  extensionsRequired?: string[];
}

const draco = "KHR_draco_mesh_compression";
const instancing = "EXT_mesh_gpu_instancing";
const meshopt = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
const understood = [draco, instancing, ...meshopt, "KHR_mesh_quantization"];
const onlyAppearance = /texture|material|light/i;
const glbMagic = 0x46546c67;
const jsonChunk = 0x4e4f534a;
const binaryChunk = 0x004e4942;

function parseJson(bytes: Uint8Array): Gltf {
  let json: Gltf | null;
  try {
    json = JSON.parse(decodeText(bytes)) as Gltf | null;
  } catch (cause) {
    throw new Error(`it is not a GLB, nor a glTF's JSON (${messageOf(cause)})`, { cause });
  }
  if (!json || !String(json.asset?.version).startsWith("2")) throw new Error("it is not glTF of version 2");
  return json;
}

function glbChunks(file: ArrayBuffer): Map<number, ArrayBuffer> {
  const view = new DataView(file);
  const need = (size: number): void => {
    if (size <= file.byteLength) return;
    throw new Error(`it is cut short: ${whole(file.byteLength)} bytes, where it needs ${whole(size)}`);
  };
  need(12);
  const [version, length] = [view.getUint32(4, true), view.getUint32(8, true)];
  if (version !== 2) throw new Error(`it is a GLB of version ${version}; export version 2`);
  need(length);
  const chunks = new Map<number, ArrayBuffer>();
  for (let at = 12; at + 8 <= length && chunks.size < 2; ) {
    const [end, type] = [at + 8 + view.getUint32(at, true), view.getUint32(at + 4, true)];
    need(end);
    if (chunks.has(type)) break;
    chunks.set(type, file.slice(at + 8, end));
    at = end;
  }
  return chunks;
}

/** The JSON of a GLB or a glTF, and a GLB's own buffer. */
export function unpack(file: ArrayBuffer): { json: Gltf; binary?: ArrayBuffer } {
  if (file.byteLength < 4 || new DataView(file).getUint32(0, true) !== glbMagic) {
    return { json: parseJson(new Uint8Array(file)) };
  }
  const chunks = glbChunks(file);
  const text = chunks.get(jsonChunk);
  if (!text) throw new Error("the GLB has no JSON chunk");
  return { json: parseJson(new Uint8Array(text)), binary: chunks.get(binaryChunk) };
}

function only<T>(record: Partial<Record<string, T>> = {}, ...keys: string[]): Partial<Record<string, T>> {
  return Object.fromEntries(Object.entries(record).filter(([key]) => keys.includes(key)));
}

function checkIndex(json: Gltf, list: keyof Gltf, index: number | undefined, owner: string): void {
  if (index === undefined || (json[list] as unknown[] | undefined)?.[index]) return;
  throw new Error(`${owner} names ${list}[${index}], which is not there`);
}

/** The nodes with no parent. Refuses any but a forest, on which the loader would never finish. */
function rootsOf(json: Gltf): number[] {
  const nodes = json.nodes ?? [];
  const children = new Set<number>();
  nodes.forEach((node, index) => {
    checkIndex(json, "meshes", node.mesh, `nodes[${index}]`);
    for (const child of node.children ?? []) {
      checkIndex(json, "nodes", child, `nodes[${index}]`);
      if (children.has(child)) throw new Error(`nodes[${child}] has two parents`);
      children.add(child);
    }
  });
  const roots = [...nodes.keys()].filter((index) => !children.has(index));
  const reached = new Set(roots);
  for (const index of reached) nodes[index].children?.forEach((child) => reached.add(child));
  if (reached.size < nodes.length) throw new Error("a node is its own ancestor");
  return roots;
}

function checkSizes(json: Gltf): void {
  json.accessors?.forEach(({ count, bufferView }, index) => {
    checkIndex(json, "bufferViews", bufferView, `accessors[${index}]`);
    if (count <= 3 * maxTriangles) return;
    throw new Error(`accessors[${index}] has ${count} elements; the limit is ${whole(3 * maxTriangles)}`);
  });
  let unpacked = 0;
  for (const { extensions } of json.bufferViews ?? []) {
    for (const name of meshopt) unpacked += (extensions?.[name]?.count ?? 0) * (extensions?.[name]?.byteStride ?? 0);
  }
  if (unpacked > 4 * maxFileBytes) throw new Error(`it would unpack to ${whole(unpacked / 1e6)} MB`);
}

function barePrimitive(json: Gltf, primitive: Primitive, owner: string): Primitive {
  const attributes = only(primitive.attributes, "POSITION", "COLOR_0");
  for (const index of [primitive.indices, ...Object.values(attributes)]) checkIndex(json, "accessors", index, owner);
  checkIndex(json, "materials", primitive.material, owner);
  const packed = primitive.extensions?.[draco];
  const extensions = packed && { [draco]: { ...packed, attributes: only(packed.attributes, "POSITION", "COLOR_0") } };
  return { ...primitive, attributes, extensions, targets: undefined };
}

function bareNode(node: GltfNode): GltfNode {
  const extensions = only(node.extensions, instancing);
  return { ...node, extensions, skin: undefined, camera: undefined, weights: undefined, extras: undefined };
}

export function warningsOf(json: Gltf): string[] {
  const primitives = json.meshes?.flatMap((mesh) => mesh.primitives) ?? [];
  const warnings = (json.extensionsRequired ?? [])
    .filter((name) => !understood.includes(name) && !onlyAppearance.test(name))
    .map((name) => `the extension ${quoted(name)} is ignored`);
  if (json.nodes?.some((node) => node.skin !== undefined) === true || primitives.some((each) => each.targets)) {
    warnings.push("skins and morph targets are ignored; meshes are read undeformed");
  }
  if (primitives.some(({ mode = 4 }) => mode < 4)) warnings.push("points and lines are skipped");
  return warnings;
}

/** The default scene with plain colours, and no image, buffer or address of any kind. */
export function shapesOf(json: Gltf): Gltf {
  const roots = rootsOf(json);
  checkSizes(json);
  checkIndex(json, "scenes", json.scene, "the file");
  const nodes = json.scenes?.length ? (json.scenes[json.scene ?? 0].nodes ?? []) : roots;
  for (const node of nodes) checkIndex(json, "nodes", node, "the scene");
  return {
    asset: { version: "2.0" },
    scenes: [{ nodes }],
    nodes: json.nodes?.map(bareNode),
    meshes: json.meshes?.map(({ primitives }, index) => ({
      primitives: primitives.map((primitive) => barePrimitive(json, primitive, `meshes[${index}]`)),
    })),
    materials: json.materials?.map((material) => ({
      pbrMetallicRoughness: { baseColorFactor: material.pbrMetallicRoughness?.baseColorFactor },
    })),
    accessors: json.accessors,
    bufferViews: json.bufferViews,
    extensionsUsed: json.extensionsUsed?.filter((name) => understood.includes(name)),
  };
}
