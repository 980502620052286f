import { extensionOf, mainFile } from "./choose";
import { readGltf } from "./gltf";
import type { Level } from "./level";
import { readObj } from "./obj";

/** Reads the OBJ, GLB or glTF among the files. */
export async function readLevel(files: readonly File[]): Promise<Level> {
  const file = mainFile(files);
  const bytes = await file.arrayBuffer();
  return extensionOf(file) === "obj" ? readObj(new Uint8Array(bytes)) : readGltf(bytes, files);
}
