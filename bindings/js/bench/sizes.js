import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

const packages = {
  wendnav: { entries: ["../dist/index.js"], wasm: "../dist/wend.wasm" },
  // With its WebAssembly as a file, which is smaller than its default of text.
  "recast-navigation": {
    entries: ["recast-navigation", "recast-navigation/generators"],
    alias: { "@recast-navigation/wasm": here("node_modules/@recast-navigation/wasm/dist/recast-navigation.wasm.js") },
    wasm: "node_modules/@recast-navigation/wasm/dist/recast-navigation.wasm.wasm",
  },
  navcat: { entries: ["navcat", "navcat/blocks"] },
};

/** Kilobytes of each whole package, bundled, minified and gzipped. */
export function sizes() {
  const kilobytes = (bytes) => Math.round(gzipSync(bytes, { level: 9 }).length / 1000);
  return Object.entries(packages).map(([library, { entries, alias, wasm }]) => {
    const contents = entries.map((entry, i) => `export * as part${i} from "${entry}";`).join("");
    const [bundle] = buildSync({
      stdin: { contents, resolveDir: here(".") }, bundle: true, minify: true, format: "esm", write: false, alias,
      external: ["module", "node:*"],
    }).outputFiles;
    const [script, module] = [kilobytes(bundle.contents), wasm ? kilobytes(readFileSync(here(wasm))) : 0];
    return { library, script, wasm: module, total: script + module };
  });
}
