// Choosing, reading and baking a level. Nothing that is shown changes until all three have succeeded.
import { NavMesh } from "wendnav";

import { extensionOf, mainFile } from "../files/choose";
import type { Level } from "../files/level";
import { Background } from "../shell/background";
import { block, button, download, element, input, select, write } from "../shell/dom";
import { attempt, on, showWarnings } from "../shell/notices";
import { counted, duration, fileSize, messageOf } from "../shell/text";
import type { Baked, BakeJob } from "./bake-worker";
import * as form from "./form";
import { riverKeep } from "./samples/keep";
import { hedgeMaze } from "./samples/maze";
import type { Sample } from "./samples/sample";
import { terraces } from "./samples/terraces";
import { World } from "./world";

const samples = new Map([["River keep", riverKeep], ["Terraces", terraces], ["Hedge maze", hedgeMaze]]);
/** Milliseconds that a slider must rest before a bake starts. */
const settling = 120;

/** What the controls apply to. A .wend has no level. */
interface Source extends Partial<Sample> {
  name: string;
}

export class MeshTab {
  readonly #world = new World();
  readonly #reader = new Background<readonly File[], Level>(
    () => new Worker(new URL("../files/read-worker.ts", import.meta.url), { type: "module" }),
  );
  readonly #baker = new Background<BakeJob, Baked>(
    () => new Worker(new URL("./bake-worker.ts", import.meta.url), { type: "module" }),
  );
  /** It stays after a failed bake, so that another scale or walker can be tried on it. */
  #source: Source | undefined;
  #shown: { source: Source; placing: string; bytes: Uint8Array } | undefined;
  /** Moves with each choice of a level, so that a slow read cannot overtake a later choice. */
  #choice = 0;
  #timer: number | undefined;

  constructor() {
    select("sample").append(...[...samples.keys()].map((name) => new Option(name, name)));
    this.#listen();
    form.applyPreset();
    attempt(() => this.#pickSample());
  }

  async open(files: readonly File[]): Promise<void> {
    if (files.length === 0) return;
    const file = mainFile(files);
    const choice = ++this.#choice;
    await this.#working(file.name, async () => {
      if (extensionOf(file) === "wend") {
        this.#reader.cancel();
        const bytes = new Uint8Array(await file.arrayBuffer());
        if (choice === this.#choice) this.#openMesh(file.name, bytes);
        return;
      }
      this.#progress(`Reading ${file.name}`);
      const level = await this.#reader.run(files);
      if (!level) return;
      this.#choose({ name: file.name, level });
      await this.#bake();
    });
  }

  #listen(): void {
    on("sample", "change", () => this.#pickSample());
    on("open", "click", () => {
      input("files").click();
    });
    on("files", "change", () => {
      const files = [...(input("files").files ?? [])];
      input("files").value = ""; // Or the same file could not be opened again after an edit.
      return this.open(files);
    });
    on("presets", "change", () => {
      form.applyPreset();
      return this.#rebake();
    });
    for (const id of ["placing", "part-list"]) on(id, "change", () => this.#rebake());
    on("settings", "change", () => {
      form.markPreset();
      clearTimeout(this.#timer);
      this.#timer = setTimeout(attempt, settling, () => this.#rebake());
    });
    on("cancel", "click", () => {
      this.#reader.cancel();
      this.#baker.cancel();
      showWarnings([`Cancelled.${this.#stillShowing()}`]);
    });
    on("download", "click", () => {
      this.#download();
    });
  }

  #download(): void {
    if (!this.#shown) return;
    const name = `${this.#shown.source.name.replace(/\.[^.]*$/, "")}.wend`;
    download(name, this.#shown.bytes);
    const left = this.#world.obstacleCount;
    if (left === 0) return;
    showWarnings([
      `${name} is the mesh as it was baked, without the ${counted(left, "obstacle")} that you placed. ` +
        "A .wend holds none: a game adds them as it runs.",
    ]);
  }

  async #pickSample(): Promise<void> {
    const name = select("sample").value;
    const makeSample = samples.get(name);
    if (!makeSample) return;
    ++this.#choice;
    this.#reader.cancel();
    this.#choose({ name, ...makeSample() });
    await this.#rebake();
  }

  #choose(source: Source, opened?: NavMesh): void {
    this.#source = source;
    this.#baker.cancel();
    form.resetPlacing();
    form.lockTo(opened?.settings);
    form.listParts(source.level);
    const list = select("sample");
    list.length = samples.size;
    if (!samples.has(source.name)) list.append(new Option(source.name, "", true, true));
  }

  #openMesh(name: string, bytes: Uint8Array): void {
    const mesh = NavMesh.load(bytes);
    const source = { name };
    this.#choose(source, mesh);
    this.#world.enter(mesh, undefined);
    this.#present(source, "", { bytes, seconds: NaN, warnings: [] });
  }

  async #rebake(): Promise<void> {
    if (this.#source) await this.#working(this.#source.name, () => this.#bake());
  }

  async #bake(): Promise<void> {
    const source = this.#source;
    clearTimeout(this.#timer);
    this.#baker.cancel();
    if (!source?.level) return;
    const [level, settings] = [form.arranged(source.level), form.readSettings()];
    const placing = `${input("scale").valueAsNumber} ${select("up").value}`;
    const { positions, indices, areas } = level;
    const label = `Baking ${source.name}`;
    this.#progress(label);
    const baked = await this.#baker.run({ triangles: { positions, indices, areas }, settings }, (done, total) => {
      this.#progress(label, done / total);
    });
    if (!baked) return;
    const mesh = NavMesh.load(baked.bytes);
    if (source === this.#shown?.source && placing === this.#shown.placing) this.#world.rebake(mesh, level);
    else this.#world.enter(mesh, level, source.trip);
    this.#present(source, placing, { ...baked, warnings: [...level.warnings, ...baked.warnings] });
  }

  #present(source: Source, placing: string, { bytes, seconds, warnings }: Baked): void {
    this.#shown = { source, placing, bytes };
    write("shown", source.name);
    write("bake-time", source.level ? duration(seconds) : "–");
    write("file-size", fileSize(bytes.length));
    button("download").disabled = false;
    showWarnings(warnings.map((text) => `${source.name}: ${form.withControls(text)}`));
  }

  #progress(label: string, part?: number): void {
    const bar = element("work-progress", HTMLProgressElement);
    if (part === undefined) bar.removeAttribute("value");
    else bar.value = part;
    write("work-label", label);
    block("work").hidden = false;
  }

  #stillShowing(): string {
    return this.#shown ? `\nStill showing ${this.#shown.source.name}, as it was.` : "";
  }

  /** Names the file in any failure, and takes the progress bar away afterwards. */
  async #working(name: string, work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (cause) {
      throw new Error(`${name}: ${form.withControls(messageOf(cause))}${this.#stillShowing()}`, { cause });
    } finally {
      block("work").hidden = !this.#reader.busy && !this.#baker.busy;
    }
  }
}
