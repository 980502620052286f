import { fileSize, quoted } from "../shell/text";
import { maxFileBytes } from "./level";

const openable = ["obj", "glb", "gltf", "wend"];

export const extensionOf = (file: File): string => /\.([^.]*)$/.exec(file.name)?.[1].toLowerCase() ?? "";

/** The one file to open among those given. The rest, such as a glTF's buffers, only keep it company. */
export function mainFile(files: readonly File[]): File {
  const candidates = files.filter((file) => openable.includes(extensionOf(file)));
  if (candidates.length === 0) {
    throw new Error(`${files[0].name}: this page opens .obj, .glb, .gltf and .wend files`);
  }
  if (candidates.length > 1) {
    const [first, second] = candidates.map(({ name }) => quoted(name));
    throw new Error(`${first} and ${second} are both levels; open one at a time`);
  }
  const [main] = candidates;
  if (main.size === 0) throw new Error(`${main.name}: the file is empty`);
  const size = files.reduce((sum, file) => sum + (file === main || extensionOf(file) === "bin" ? file.size : 0), 0);
  if (size > maxFileBytes) {
    const limit = `this page's limit is ${maxFileBytes / 1e6} MB`;
    throw new Error(`${main.name}: it is ${fileSize(size)}, and ${limit}; use "wend bake"`);
  }
  return main;
}
