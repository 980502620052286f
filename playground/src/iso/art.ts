// What buildings look like: flat polygons in world pixels, each within the box that it is sorted by.
import { iso, type Vec2 } from "wendnav";

import type { Building } from "./plan";

export interface Shape {
  points: Vec2[];
  color: string;
}

/** Tiles from the building's far corner, and pixels above its floor. */
type Corner = [x: number, y: number, up: number];
/** Hue, saturation and lightness. */
export type Tint = [number, number, number];
/** From x0, y0 to x1, y1. */
type Area = [number, number, number, number];

/** Pixels from a building's floor to its top. */
export const tallness: Record<Building["kind"], number> = {
  house: 62, hall: 104, tower: 128, wall: 32, pier: 76, gate: 62, tree: 66,
};
/** Pixels from a gate's floor to its lintel. */
export const gateway = 38;

const stone: Tint = [35, 10, 70];
const dark = "#3a4152";
const roofs: Tint[] = [[10, 56, 53], [22, 62, 56], [215, 24, 50], [4, 48, 48]];

export const shade = ([hue, saturation, lightness]: Tint, lighter = 0): string =>
  `hsl(${hue} ${saturation}% ${lightness + lighter}%)`;

class Sketch {
  readonly shapes: Shape[] = [];

  constructor(
    private readonly building: Building,
    private readonly floor: number,
    private readonly heights: iso.HeightField,
  ) {}

  at([x, y, up]: Corner): Vec2 {
    return iso.gridToWorld(this.building.gx + x, this.building.gy + y, this.floor + up);
  }

  ground(x: number, y: number): Corner {
    return [x, y, this.heights.heightAt(this.building.gx + x, this.building.gy + y) - this.floor];
  }

  face(color: string, ...corners: Corner[]): void {
    this.shapes.push({ color, points: corners.map((corner) => this.at(corner)) });
  }

  /** The two sides and the top that face the viewer. With no `bottom`, it goes down to the ground. */
  box([x0, y0, x1, y1]: Area, bottom: number | undefined, top: number, tint: Tint): void {
    const foot = (x: number, y: number): Corner => (bottom === undefined ? this.ground(x, y) : [x, y, bottom]);
    this.face(shade(tint), [x0, y1, top], [x1, y1, top], foot(x1, y1), foot((x0 + x1) / 2, y1), foot(x0, y1));
    this.face(shade(tint, -17), [x1, y1, top], [x1, y0, top], foot(x1, y0), foot(x1, (y0 + y1) / 2), foot(x1, y1));
    this.face(shade(tint, 10), [x0, y0, top], [x1, y0, top], [x1, y1, top], [x0, y1, top]);
  }

  /** A hipped roof, whose ridge runs the long way. */
  roof([x0, y0, x1, y1]: Area, eaves: number, top: number, tint: Tint): void {
    const hip = Math.min(x1 - x0, y1 - y0) / 2;
    const far: Corner = [x0 + hip, y0 + hip, top];
    const near: Corner = [x1 - hip, y1 - hip, top];
    const left: Corner = [x0 + hip, y1 - hip, top];
    const right: Corner = [x1 - hip, y0 + hip, top];
    this.face(shade(tint, -4), [x0, y0, eaves], [x1, y0, eaves], right, far);
    this.face(shade(tint, 10), [x0, y0, eaves], [x0, y1, eaves], left, far);
    this.face(shade(tint, 3), [x0, y1, eaves], [x1, y1, eaves], near, left);
    this.face(shade(tint, -12), [x1, y1, eaves], [x1, y0, eaves], right, near);
  }

  /** A row of windows along both sides. */
  windows([x0, y0, x1, y1]: Area, sill: number, head: number): void {
    for (let x = x0 + 0.25; x + 0.4 < x1; x += 0.9) {
      this.face(dark, [x, y1, sill], [x + 0.28, y1, sill], [x + 0.28, y1, head], [x, y1, head]);
    }
    for (let y = y0 + 0.25; y + 0.4 < y1; y += 0.9) {
      this.face(dark, [x1, y, sill], [x1, y + 0.28, sill], [x1, y + 0.28, head], [x1, y, head]);
    }
  }

  /** A polygon in pixels about the foot of the building's middle. */
  flat(color: string, offsets: number[][]): void {
    const { x, y } = this.at(this.ground(0.5, 0.5));
    this.shapes.push({ color, points: offsets.map(([dx, up]) => ({ x: x + dx, y: y - up })) });
  }
}

/** A number that stays the same for a place, to vary its looks by. */
export const variety = (gx: number, gy: number): number => Math.imul(gx * 73 + gy * 1009 + 7, 0x9e3779b1) >>> 20;

function dwelling(sketch: Sketch, { kind, gx, gy, w, d }: Building): void {
  const eaves = { hall: 62, tower: 80 }[kind as string] ?? 32;
  const walls: Area = [0.14, 0.14, w - 0.14, d - 0.14];
  sketch.box([0.05, 0.05, w - 0.05, d - 0.05], undefined, 3, [32, 9, 60]);
  sketch.box(walls, 3, eaves, kind === "tower" ? stone : [40, 48, 86]);
  for (let sill = kind === "tower" ? 52 : 13; sill + 12 < eaves; sill += 26) sketch.windows(walls, sill, sill + 10);
  if (kind !== "tower") {
    const y = walls[3];
    sketch.face("#7a4f30", [1.24, y, 3], [1.62, y, 3], [1.62, y, 24], [1.24, y, 24]);
  }
  const tint = roofs[kind === "house" ? variety(gx, gy) % roofs.length : Number(kind === "tower") * 2];
  sketch.roof([0, 0, w, d], eaves, tallness[kind], tint);
}

function rampart(sketch: Sketch, { kind, gx, gy, w, d }: Building): void {
  const top = tallness[kind] - 8;
  const tint: Tint = [stone[0], stone[1], stone[2] - (variety(gx, gy) % 4)];
  sketch.box([0, 0, w, d], kind === "gate" ? gateway : undefined, top, tint);
  for (let x = 0.3; x < w; x++) {
    for (let y = 0.3; y < d; y++) sketch.box([x, y, x + 0.4, y + 0.4], top, top + 8, tint);
  }
}

function tree(sketch: Sketch, { gx, gy }: Building): void {
  const sort = variety(gx, gy);
  sketch.flat("#6b4a31", [[-2.5, -1], [2.5, -1], [2, 22], [-2, 22]]);
  if (sort % 2) {
    const tint: Tint = [142 + (sort % 14), 36, 35];
    for (const [half, foot, tip] of [[18, 12, 40], [14, 26, 52], [10, 40, 64]]) {
      sketch.flat(shade(tint, 3), [[-half, foot], [2, foot - 4], [0, tip]]);
      sketch.flat(shade(tint, -6), [[half, foot], [2, foot - 4], [0, tip]]);
    }
    return;
  }
  const tint: Tint = sort % 10 === 0 ? [34, 68, 52] : [92 + (sort % 22), 42, 43];
  const blob = (x: number, up: number, radius: number): number[][] =>
    Array.from({ length: 9 }, (_, i) => [x + radius * Math.sin(i * 0.698), up + radius * Math.cos(i * 0.698)]);
  sketch.flat(shade(tint, -7), blob(0, 34, 19));
  sketch.flat(shade(tint, 2), blob(-3, 37, 15));
  sketch.flat(shade(tint, 9), blob(-6, 41, 8));
}

/** Back to front. `floor` is in pixels. */
export function shapesOf(building: Building, floor: number, heights: iso.HeightField): Shape[] {
  const sketch = new Sketch(building, floor, heights);
  const draw = { house: dwelling, hall: dwelling, tower: dwelling, wall: rampart, pier: rampart, gate: rampart, tree };
  draw[building.kind](sketch, building);
  return sketch.shapes;
}
