import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { yard } from "./scenes.js";

for (const page of ["../../../docs/javascript.md", "../README.md"]) {
  test(`the code of ${page} runs`, async () => {
    const blocks = [...readFileSync(new URL(page, import.meta.url), "utf8").matchAll(/```js\n(.*?)```/gs)];
    const { positions, indices } = yard();
    const code = [`const positions = Float32Array.of(${positions}), indices = [${indices}];`]
      .concat(blocks.map(([, block]) => block), "export { route };").join("\n")
      .replaceAll('"wendnav"', `"${new URL("../dist/index.js", import.meta.url)}"`);
    const { route } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
    assert.equal(route.status, "complete");
  });
}
