import { iso, type Vec2 } from "wendnav";

import { pixelRatio } from "../shell/frames";
import type { Shape } from "./art";
import { diamond, outline, paintGround } from "./ground";
import type { Thing } from "./order";
import type { Town } from "./town";

/** What is under the pointer. */
export interface Picked {
  thing?: Thing;
  tile?: Vec2;
}

function penOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("The browser would not give this tab a canvas.");
  return pen;
}

function footOf({ bounds: [gx, gy, w, d, , base] }: Thing): Vec2 {
  return iso.gridToWorld(gx + w / 2, gy + d / 2, base);
}

const figure = {
  shadow: new Path2D("M-6 0a7 3.5 0 1 0 14 0a7 3.5 0 1 0 -14 0"),
  coat: new Path2D("M-6 -1q6 4 12 0l-2 -15q-4 -3 -8 0z"),
  head: new Path2D("M-4.5 -21a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0 -9 0"),
};
const flag = { pole: new Path2D("M-1.5 0h3v-64h-3z"), cloth: new Path2D("M1.5 -64l28 10l-28 10z") };

/** Paints the town on a canvas. The ground is kept until the camera or the town changes. */
export class Painter {
  readonly #pen: CanvasRenderingContext2D;
  readonly #ground = penOf(document.createElement("canvas"));
  #groundShows = "";
  readonly #paths = new WeakMap<Shape, Path2D>();

  constructor(
    canvas: HTMLCanvasElement,
    private readonly town: Town,
    private readonly camera: iso.Camera,
  ) {
    this.#pen = penOf(canvas);
  }

  resize(width: number, height: number): void {
    for (const { canvas } of [this.#pen, this.#ground]) {
      canvas.width = Math.round(width * pixelRatio());
      canvas.height = Math.round(height * pixelRatio());
    }
    this.#groundShows = "";
  }

  paint(things: readonly Thing[], picked: Picked, flow: boolean): void {
    const pen = this.#pen;
    const { x, y } = this.camera.toScreen(0, 0);
    const density = pen.canvas.width / pen.canvas.clientWidth;
    const view = new DOMMatrix().scale(density).translate(x, y).scale(this.camera.zoom);
    const shows = [view.toString(), this.town.version, flow].join();
    if (shows !== this.#groundShows) {
      this.#ground.reset();
      this.#ground.setTransform(view);
      paintGround(this.#ground, this.town, this.camera, flow);
      this.#groundShows = shows;
    }
    pen.reset();
    pen.drawImage(this.#ground.canvas, 0, 0);
    pen.setTransform(view);
    this.#fill(diamond(this.town, this.town.goal), "#f0256f");
    if (picked.tile) this.#fill(diamond(this.town, picked.tile), "rgb(255 255 255 / 60%)");
    for (const thing of things) this.#paintThing(thing, thing === picked.thing);
  }

  #fill(path: Path2D, color: string): void {
    this.#pen.fillStyle = color;
    this.#pen.fill(path);
  }

  #paintThing(thing: Thing, lit: boolean): void {
    if (thing.kind !== "walker" && thing.kind !== "flag") {
      for (const shape of thing.shapes) {
        const path = this.#paths.get(shape) ?? outline(shape.points);
        this.#paths.set(shape, path);
        this.#fill(path, shape.color);
        if (lit) this.#fill(path, "rgb(255 255 255 / 35%)");
      }
      return;
    }
    const { x, y } = footOf(thing);
    this.#pen.translate(x, y);
    if (thing.kind === "walker") {
      this.#fill(figure.shadow, "rgb(15 35 45 / 30%)");
      this.#fill(figure.coat, lit ? "#fff" : thing.walker.coat);
      this.#fill(figure.head, "#ffd9b3");
    } else {
      this.#fill(flag.pole, "#2b2f3a");
      this.#fill(flag.cloth, "#f0256f");
    }
    this.#pen.translate(-x, -y);
  }
}
