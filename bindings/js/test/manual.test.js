import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { yard } from "./scenes.js";

/** The checkout whose manual is run: this one, or that of a release. */
const root = process.env.WEND_MANUAL ?? fileURLToPath(new URL("../../..", import.meta.url));

for (const page of ["docs/javascript.md", "bindings/js/README.md"]) {
  test(`the code of ${page} runs`, async () => {
    const blocks = [...readFileSync(join(root, page), "utf8").matchAll(/```js\n(.*?)```/gs)];
    const { positions, indices } = yard();
    const code = [`const positions = Float32Array.of(${positions}), indices = [${indices}];`]
      .concat(blocks.map(([, block]) => block), "export { route };").join("\n")
      .replaceAll('"wendnav"', `"${new URL("../dist/index.js", import.meta.url)}"`);
    const { route } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
    assert.equal(route.status, "complete");
  });
}
