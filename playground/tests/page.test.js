// One page serves all of these, in order, since WebGL in software is slow to start.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, afterEach, describe, test } from "node:test";

import { bake, Ground, init, walkers } from "wendnav";

import { openPage } from "./browser.js";
import { dracoGlb, glb, square, squareGltf, yard } from "./fixtures.js";
import { source } from "./sources.js";

await init();
const { heightAt } = await source("iso/plan.ts");
const { page, origin, faults, text, number, says, drawn, spot, type, close } = await openPage("mesh", {
  viewport: { width: 900, height: 600 },
  deviceScaleFactor: 0.5,
  reducedMotion: "reduce",
});
after(close);

const noFaults = () => assert.deepEqual(faults.splice(0), []);
const near = (value, wanted, slack) => assert.ok(Math.abs(value - wanted) <= slack, `${value} is not ${wanted}`);
const click = async (across, down) => page.mouse.click(...(await spot(across, down)));
const pick = (name, content) => page.setInputFiles("#files", { name, mimeType: "", buffer: Buffer.from(content) });

function drop(name, content) {
  return page.evaluate(([name, content]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([content], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, [name, content]);
}

/** Does something, and waits for an element's text to change. */
async function changes(id, action) {
  const before = await text(id);
  await action();
  await page.waitForFunction(([id, before]) => document.getElementById(id).textContent !== before, [id, before]);
}

async function downloaded() {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
}

/** The share of the visible canvas that is painted, as a screenshot shows it, in colours that `accepts`. */
async function share(accepts) {
  await drawn();
  const picture = await page.screenshot({ clip: await page.locator("canvas:visible").boundingBox() });
  const pixels = await page.evaluate(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
    const pen = new OffscreenCanvas(80, 80).getContext("2d");
    pen.drawImage(image, 0, 0, 80, 80);
    return [...pen.getImageData(0, 0, 80, 80).data];
  }, picture.toString("base64"));
  return pixels.filter((_, i) => i % 4 === 0 && accepts(...pixels.slice(i, i + 3))).length / 6400;
}

const green = (r, g, b) => g > r + 15 && g > b + 5;

function bakedYard(walker) {
  const ground = new Ground();
  ground.addTriangles({
    positions: [0, 0, 0, 0, 0, 30, 30, 0, 30, 30, 0, 0, 15, 0, 0, 15, 0, 20, 15, 3, 20, 15, 3, 0],
    indices: [0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7, 7, 6, 5, 7, 5, 4],
  });
  return bake(ground, { walker });
}

describe("mesh", () => {
  afterEach(noFaults);

  test("it starts on a sample, baked and drawn, with a path", async () => {
    await says("shown", "River keep");
    assert.deepEqual([await text("ordinary-status"), await text("exact-status")], ["complete", "complete"]);
    assert.ok((await number("exact-length")) <= (await number("ordinary-length")));
    assert.ok((await share(green)) > 0.05);
  });

  test("a dropped OBJ bakes to the package's own bytes, for each walker", async () => {
    await drop("Yard.OBJ", yard);
    await says("shown", "Yard.OBJ");
    assert.equal(await number("polygons"), bakedYard(walkers.person).polygonCount);
    await changes("mesh-facts", () => page.getByLabel("Large").check());
    assert.deepEqual(await downloaded(), { name: "Yard.wend", bytes: Buffer.from(bakedYard(walkers.large).save()) });
    await changes("mesh-facts", () => page.getByLabel("Radius slider").press("ArrowLeft"));
    assert.deepEqual((await downloaded()).bytes, Buffer.from(bakedYard({ ...walkers.large, radius: 0.75 }).save()));
    assert.equal(await page.locator("[name=preset]:checked").count(), 0);
    await changes("mesh-facts", () => page.getByLabel("Person").check());
  });

  test("two clicks give paths round the end of the wall", async () => {
    await click(0.36, 0.47);
    await says("mesh-prompt", "Now click a goal");
    await click(0.7, 0.56);
    const [x0, , z0, x1, , z1] = (await text("trip")).match(/-?[\d.]+/g).map(Number);
    assert.ok(x0 < 15 && x1 > 15 && z0 < 20 && z1 < 20, await text("trip"));
    const round = Math.hypot(x0 - 15, z0 - 20.35) + Math.hypot(x1 - 15, z1 - 20.35);
    near(await number("exact-length"), round, 0.6);
    near(await number("ordinary-length"), round, 1);
  });

  test("an obstacle takes its ground, and gives it back", async () => {
    const whole = await number("mesh-facts");
    await page.getByLabel("Barrel").check();
    await click(0.4, 0.64);
    await says("mesh-facts", "1 obstacle");
    near(whole - (await number("mesh-facts")), Math.PI * 1.4 ** 2, 1.5);
    await downloaded();
    await says("warnings", "Yard.wend is the mesh as it was baked, without the 1 obstacle");
    await page.getByLabel("Dismiss").click();
    await click(0.4, 0.63);
    assert.equal(await number("mesh-facts"), whole);
    await page.locator("#mesh-canvas").press("Enter");
    await page.click("#clear-obstacles");
    assert.equal(await number("mesh-facts"), whole);
  });

  test("a crowd arrives, and then nothing more is drawn", async () => {
    await type("crowd-size", 2.5);
    await page.click("#release");
    await says("errors", "Walkers needs a whole number");
    await type("crowd-size", 12);
    await page.click("#release");
    await says("crowd-facts", "12 walkers: 12 arrived");
    await page.evaluate(() => {
      const real = requestAnimationFrame;
      window.idleFrames = 0;
      window.requestAnimationFrame = (callback) => {
        window.idleFrames = 0;
        return real(callback);
      };
      const count = () => ++window.idleFrames < 10 && real(count);
      count();
    });
    await page.waitForFunction(() => window.idleFrames >= 10, null, { polling: 200 });
  });

  test("a long bake shows progress, and gives way to a newer one or to Cancel", async () => {
    const underWay = () =>
      page.waitForFunction(() => document.querySelector("#work:not([hidden]) progress")?.value > 0);
    const whole = await number("mesh-facts");
    await type("scale", 300);
    await underWay();
    await page.click("#cancel");
    await says("warnings", "Cancelled");
    assert.equal(await number("mesh-facts"), whole);
    await type("scale", 301);
    await underWay();
    await changes("mesh-facts", () => type("scale", 2));
    near(await number("mesh-facts"), 4 * whole, 0.1 * 4 * whole);
    assert.equal(await page.isVisible("#work"), false);
    await changes("mesh-facts", () => type("scale", 1));
  });

  test("a part can be left out", async () => {
    await page.getByText("Parts to bake").click();
    await changes("polygons", () => page.getByLabel("wall", { exact: true }).first().uncheck());
    near(await number("mesh-facts"), 29.3 ** 2, 15);
  });

  test("a bad file or setting says why, as text, and leaves the level", async () => {
    const before = await text("mesh-facts");
    const outside = squareGltf({ buffers: [{ uri: `${origin}/outside.bin`, byteLength: 96 }] });
    const saved = Buffer.from(bakedYard().save());
    const cases = [
      ["<img src=x>.fbx", "x", /^<img src=x>.fbx: this page opens/],
      ["empty.glb", "", /empty.glb: the file is empty/],
      ["torn.obj", yard.replace("v 30 0 0", "v 30 nan 0"), /torn.obj: line 5: .*"nan"/],
      ["outside.glb", glb(outside), /outside.glb: .*fetches nothing/],
      ["draco.glb", dracoGlb(square.draco.subarray(0, 20)), /draco.glb: the glTF is damaged/],
      ["short.wend", saved.subarray(0, saved.length - 9), /short.wend: .*(short|truncated|bytes)/],
      ["text.wend", yard, /text.wend: .*not a/],
    ];
    for (const [name, content, cause] of cases) {
      await pick(name, content);
      await says("errors", cause);
    }
    assert.match(faults.splice(0).join(), /^Error: THREE.DRACOLoader: [^,]*$/); // It logs what it refuses.
    for (const [radius, cause] of [["", "Radius needs a number"], [-1, /radius.*-1/]]) {
      await type("radius", radius);
      await says("errors", cause);
    }
    assert.deepEqual([await text("shown"), await text("mesh-facts")], ["Yard.OBJ", before]);
    await changes("errors", () => type("radius", 0.35));
  });

  test("a z-up level fails with advice, and bakes once it is stood up", async () => {
    await pick("z.obj", "v 0 0 0\nv 9 0 0\nv 9 9 0\nv 0 9 0\nf 1 2 3 4\ncurv 0 1");
    await says("errors", /z.obj: no walkable ground: .*z-up[^]*Still showing Yard.OBJ/);
    await page.selectOption("#up", "z");
    await says("shown", "z.obj");
    await says("warnings", 'skipped "curv"');
    await page.selectOption("#up", "y");
    await says("errors", "z-up");
  });

  test("the next file starts from a scale of 1, with y up", async () => {
    await page.selectOption("#up", "z");
    await changes("mesh-facts", () => type("scale", 0.5));
    await pick("flat.obj", "v 0 0 0\nv 0 0 20\nv 20 0 20\nv 20 0 0\nf 1 2 3 4");
    await says("shown", "flat.obj");
    near(await number("mesh-facts"), 19.3 ** 2, 5);
    assert.deepEqual([await page.inputValue("#scale"), await page.inputValue("#up")], ["1", "y"]);
  });

  test("Draco is decoded, and the bake's warnings are shown", async () => {
    await pick("packed.glb", dracoGlb());
    await says("shown", "packed.glb");
    near(await number("mesh-facts"), 9.3 ** 2, 5);
    await page.getByText("Drops, jumps and cell size").click();
    await type("cell", 0.7);
    await says("warnings", "narrowest door");
  });

  test("a .wend opens with its own settings, and answers", async () => {
    const mesh = bakedYard(walkers.small);
    await pick("saved.WEND", mesh.save());
    await says("shown", "saved.WEND");
    assert.deepEqual([await number("polygons"), await text("exact-status")], [mesh.polygonCount, "complete"]);
    assert.deepEqual([await page.inputValue("#radius"), await page.isDisabled("#radius")], ["0.15", true]);
    await pick("yard.obj", yard);
    await says("shown", "yard.obj");
    assert.deepEqual([await page.inputValue("#radius"), await page.isDisabled("#radius")], ["0.35", false]);
  });
});

describe("isometric", () => {
  afterEach(noFaults);

  async function hover(x, y) {
    await page.mouse.move(x, y);
    await drawn();
    const [thing, tile, ground, cost] = await Promise.all(
      ["thing", "tile", "ground", "cost"].map((fact) => text(`picked-${fact}`)),
    );
    return { thing, tile, ground, cost };
  }

  /** Where the middle of a tile is on the page, some pixels above the ground, in the view that the tab starts with. */
  async function over(gx, gy, up = 0) {
    const ground = [[0, 0], [0, 1], [1, 0], [1, 1]].reduce((sum, [x, y]) => sum + heightAt(gx + x, gy + y) / 4, 0);
    const box = await page.locator("#town-canvas").boundingBox();
    const zoom = Math.min(box.width / 1400, box.height / 1200);
    const [x, y] = await spot(0.5, 0.5);
    return [x + 32 * (gx - gy) * zoom, y + (16 * (gx + gy + 1) - ground - up - 540) * zoom];
  }

  test("it draws a town, and picks the ground on its hill and the thing in front", async () => {
    await page.getByRole("link", { name: "Isometric" }).click();
    await says("sorted", /\d/);
    assert.ok((await share(green)) > 0.2);
    const goal = await hover(...(await over(15, 15)));
    assert.deepEqual([goal.tile, goal.ground, goal.cost], ["15, 15", "road, costs 1", "0.0"]);
    assert.equal((await hover(...(await over(24, 24, 50)))).thing, "tower at 23, 23");
  });

  test("painting costs and walls changes the field, and a click moves the goal", async () => {
    const [start, stripe] = [await over(31, 15), [await over(28, 14), await over(28, 15)]];
    const paint = async (brush) => {
      await page.getByLabel(brush, { exact: true }).last().check();
      await page.mouse.move(...stripe[0]);
      await page.mouse.down();
      await page.mouse.move(...stripe[1]);
      await page.mouse.up();
      return Number((await hover(...start)).cost);
    };
    assert.equal((await hover(...start)).cost, "16.0");
    assert.ok((await paint("Mud")) > 16);
    assert.equal((await hover(...stripe[1])).ground, "mud, costs 12");
    assert.ok((await paint("Wall")) > 16);
    for (const point of stripe) assert.match((await hover(...point)).ground, /blocked/);
    assert.equal((await hover(...(await over(28, 15, 30)))).thing, "wall at 28, 15");
    assert.equal(await paint("Road"), 16);
    await page.getByLabel("Goal", { exact: true }).check();
    await page.mouse.click(...start);
    assert.equal((await hover(...start)).cost, "0.0");
  });

  test("zooming keeps the tile under the pointer, and dragging carries it along", async () => {
    const [x, y] = await over(31, 20);
    await hover(x, y);
    await changes("zoom", () => page.mouse.wheel(0, -400));
    assert.equal((await hover(x, y)).tile, "31, 20");
    await page.mouse.down();
    await page.mouse.move(x - 90, y - 60);
    await page.mouse.up();
    assert.equal((await hover(x - 90, y - 60)).tile, "31, 20");
    assert.notEqual((await hover(x, y)).tile, "31, 20");
    await changes("zoom", () => page.press("#town-canvas", "+"));
  });

  test("walkers reach the goal", async () => {
    assert.equal(await number("arrivals"), 0);
    await changes("arrivals", () => page.check("#walking"));
    await page.uncheck("#walking");
  });
});

describe("roads", () => {
  afterEach(noFaults);

  test("two clicks send the cart to the second node, and the camera flies in and back", async () => {
    await page.getByRole("link", { name: "Roads" }).click();
    await says("roads-prompt", "Click two");
    await page.getByLabel("Chase the cart").check();
    await page.fill("#spring-rate", "8");
    await page.fill("#cart-speed", "60");
    await page.evaluate(() => {
      const gap = document.getElementById("camera-gap");
      window.gaps = [];
      new MutationObserver(() => window.gaps.push(parseFloat(gap.textContent))).observe(gap, { childList: true });
    });
    await click(0.42, 0.5);
    await says("roads-prompt", "Now click another");
    await click(0.62, 0.5);
    const [from, to] = (await text("roads-prompt")).match(/\d+/g).map(Number);
    const { nodes } = (await source("roads/network.ts")).makeNetwork();
    assert.ok(nodes[from].x < 0 && nodes[to].x > 0, "the clicks were on either side of the river");
    assert.ok((await number("route-length")) >= nodes[from].distanceTo(nodes[to]));
    await says("cart-state", "arrived");
    await says("camera-gap", /^\d{3} m/);
    near(Math.min(...(await page.evaluate(() => window.gaps))), Math.hypot(26, 12), 8);
  });
});

describe("the page", () => {
  afterEach(noFaults);

  test("every control has a name, and a narrow window needs no sideways scrolling", async () => {
    await page.setViewportSize({ width: 340, height: 600 });
    for (const name of ["Roads", "Isometric", "Mesh"]) {
      await page.getByRole("link", { name }).click();
      await page.locator(`#${name.toLowerCase()}-tab`).waitFor();
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
      assert.ok((await page.locator("canvas:visible").boundingBox()).height >= 300);
      const outline = await page.locator("main:visible").ariaSnapshot();
      assert.match(outline, /- slider "/);
      assert.doesNotMatch(outline, /- (button|checkbox|radio|slider|spinbutton|combobox|application)(?! ")\b/);
    }
  });
});
