import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import { messageOf, quoted, whole } from "../shell/text";
import { flatten } from "./flatten";
import { type Gltf, shapesOf, unpack, warningsOf } from "./gltf-document";
import type { Level } from "./level";

function decodeBase64(uri: string): ArrayBuffer {
  let text: string;
  try {
    text = atob(uri.slice(uri.indexOf(",") + 1));
  } catch (cause) {
    throw new Error("a buffer's base64 is damaged", { cause });
  }
  return new Uint8Array(text.length).map((_, i) => text.charCodeAt(i)).buffer;
}

/** An address is only ever matched against the names of the files that came with the glTF. */
async function outsideBuffer(uri: string, companions: readonly File[]): Promise<ArrayBuffer> {
  if (uri.startsWith("data:")) return decodeBase64(uri);
  const wanted = uri.split(/[/\\]/).at(-1)?.toLowerCase();
  const spellings = (name: string): string[] => [name, encodeURI(name), encodeURIComponent(name)];
  const file = companions.find(({ name }) => spellings(name).some((each) => each.toLowerCase() === wanted));
  if (file) return file.arrayBuffer();
  throw new Error(
    `its geometry is in ${quoted(uri)}, and this page fetches nothing; ` +
      "choose or drop both files together, or export one self-contained GLB",
  );
}

async function readBuffer(
  json: Gltf,
  index: number,
  binary: ArrayBuffer | undefined,
  companions: readonly File[],
): Promise<ArrayBuffer> {
  const buffer = json.buffers?.[index];
  const own = index === 0 ? binary : undefined;
  const bytes = buffer?.uri === undefined ? own : await outsideBuffer(buffer.uri, companions);
  if (!buffer || !bytes) throw new Error(`buffers[${index}] has no data`);
  if (bytes.byteLength >= buffer.byteLength) return bytes;
  const sizes = `${whole(bytes.byteLength)} bytes of ${whole(buffer.byteLength)}`;
  throw new Error(`buffers[${index}] is cut short: ${sizes}`);
}

/** Our own refusals are plain errors. Anything else is a loader that tripped over the file. */
function explained(error: unknown): Error {
  if (error instanceof Error && error.name === "Error" && !error.message.startsWith("THREE.")) return error;
  const cause = (error as { error?: unknown } | undefined)?.error ?? error; // Draco's worker wraps its errors.
  return new Error(`the glTF is damaged (${messageOf(cause).replace(/^THREE\.\w+: /, "")})`);
}

/** Reads a GLB or a glTF, whose buffers may be among `companions`. */
export async function readGltf(file: ArrayBuffer, companions: readonly File[]): Promise<Level> {
  const { json, binary } = unpack(file);
  const draco = new DRACOLoader().setWorkerLimit(1);
  const loader = new GLTFLoader().setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
  loader.register((parser) => {
    parser.loadBuffer = (index) => readBuffer(json, index, binary, companions);
    return { name: "local buffers" };
  });
  try {
    const { scene } = await loader.parseAsync(JSON.stringify(shapesOf(json)), "");
    return flatten(scene, warningsOf(json));
  } catch (error) {
    throw explained(error);
  } finally {
    draco.dispose();
  }
}
