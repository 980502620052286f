import { fileURLToPath } from "node:url";

import { runnerImport } from "vite";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Imports one of the page's TypeScript modules into Node. */
export async function source(path) {
  const config = { root, ssr: { external: ["wendnav"] } };
  return (await runnerImport(`${root}src/${path}`, config)).module;
}
