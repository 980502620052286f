import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

const dist = fileURLToPath(new URL("../dist", import.meta.url));
const folder = "/any/folder/";
const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

function findChromium() {
  const onPath = process.env.PATH.split(delimiter).map((each) => join(each, "chromium")).find(existsSync);
  return process.env.CHROMIUM ?? onPath ?? assert.fail("there is no chromium on the PATH; name one in CHROMIUM");
}

/** A plain static host, with the built page in a folder. */
async function host(faults) {
  const server = createServer(async ({ url }, response) => {
    try {
      assert.ok(url.startsWith(folder));
      const file = join(dist, url.slice(folder.length) || "index.html");
      const body = await readFile(file);
      response.writeHead(200, { "content-type": types[extname(file)] ?? "application/octet-stream" }).end(body);
    } catch {
      faults.push(`asked for ${url}`);
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/** The built page in Chromium. `faults` gathers script errors, missing files and requests to other origins. */
export async function openPage(tab, options = {}) {
  const faults = [];
  const args = ["--disable-gpu", "--enable-unsafe-swiftshader", "--disable-quic", "--disable-background-networking"];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  const server = await host(faults);
  const origin = `http://127.0.0.1:${server.address().port}`;
  const context = await browser.newContext(options);
  context.setDefaultTimeout(120_000);
  await context.route((url) => url.origin !== origin, (route) => {
    faults.push(`left its origin for ${route.request().url()}`);
    return route.abort();
  });
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  await page.goto(`${origin}${folder}#${tab}`);

  const text = (id) => page.textContent(`#${id}`);
  return {
    page,
    origin,
    faults,
    text,
    number: async (id) => parseFloat((await text(id)).replaceAll(",", "")),
    /** Waits until an element's text matches. */
    says: (id, pattern) => page.locator(`#${id}`, { hasText: pattern }).waitFor({ state: "attached" }),
    /** Waits until what has been asked for is drawn. */
    drawn: () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))),
    /** A point of the visible canvas, from fractions of its width and height. */
    async spot(across, down) {
      const { x, y, width, height } = await page.locator("canvas:visible").boundingBox();
      return [x + across * width, y + down * height];
    },
    async type(id, value) {
      await page.fill(`#${id}`, String(value));
      await page.press(`#${id}`, "Enter");
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
