import { Color, MathUtils } from "three";

import { type Dice, noise } from "./chance";
import { type Model, offset, type Paint, type Point, rectangle } from "./model";

export const stone: Paint = { color: 0xc4bdb0 };
export const paleStone: Paint = { color: 0xe0d8c6 };
export const timber: Paint = { color: 0xb98a58 };
export const darkTimber: Paint = { color: 0x6e4c32, blocks: true };
export const water: Paint = { color: 0x3f97c6, blocks: true };
export const soil: Paint = { color: 0x6b5443, blocks: true };

const needles = [0x2f6f4a, 0x3b7d4c, 0x2a6249];
const leaves = [0x5d9f45, 0x74ad48, 0x4f9148, 0xd9a23c, 0xcf7a36];
const roofs = [0xc2573f, 0xb04a3a, 0xd07a45, 0x5f7391];
const plasters = [0xf3e7cd, 0xefdcb8, 0xf5efe2];

export const blocking = (color: Paint["color"]): Paint => ({ color, blocks: true });

export function tree(model: Model, at: Point, size: number, dice: Dice, pine = dice.chance(0.5)): void {
  const part = (profile: [number, number][], sides: number, paint: Paint): void => {
    model.turned(at, profile.map(([radius, up]) => [radius * size, up * size]), sides, paint);
  };
  part([[0.3, -0.6], [0.2, 2.6]], 5, darkTimber);
  if (pine) {
    part([[1.5, 2.1], [0.55, 3.7], [1.1, 3.7], [0.02, 6]], 6, blocking(dice.pick(needles)));
  } else {
    part([[0.7, 2.2], [1.6, 3], [1.45, 4.1], [0.5, 4.9]], 6, blocking(dice.pick(leaves)));
  }
}

/** Its door is on the side that `turn` faces. */
export function house(model: Model, at: Point, turn: number, dice: Dice): void {
  const [width, height, depth] = [dice.between(4.6, 6.4), dice.between(2.6, 3.6), dice.between(3.6, 4.4)];
  const place = (across: number, up: number, along: number): Point => offset(at, across, up, along, turn);
  model.box(place(0, -1.5, 0), [width, height + 1.5, depth], blocking(dice.pick(plasters)), turn);
  const eaves = rectangle(place(0, height, 0), width + 0.7, depth + 0.8, turn);
  const ridge = rectangle(place(0, height + 2, 0), width + 0.3, 0.05, turn);
  model.loft([eaves, ridge], blocking(dice.pick(roofs)));
  model.box(place(width / 4, height, -0.7), [0.6, 2.5, 0.6], blocking(stone.color), turn);
  model.box(place(0, -0.5, depth / 2), [0.9, 2.4, 0.1], darkTimber, turn);
  for (const side of [-1, 1]) {
    model.box(place(side * width * 0.3, 1.1, 0), [0.7, 0.8, depth + 0.1], blocking(0x4a6076), turn);
  }
}

export function stairs(model: Model, foot: Point, head: Point, width: number, paint: Paint): void {
  const steps = Math.ceil((head[1] - foot[1]) / 0.25);
  const at = (step: number, level: number): Point => [
    MathUtils.lerp(foot[0], head[0], step / steps),
    MathUtils.lerp(foot[1], head[1], level / steps),
    MathUtils.lerp(foot[2], head[2], step / steps),
  ];
  for (let step = 0; step < steps; step++) {
    model.plank(at(step, step + 1), at(step + 1.05, step + 1), width, 0.6, paint);
  }
}

export interface Land {
  /** Metres from the origin to the edges. */
  halfWidth: number;
  halfDepth: number;
  spacing: number;
  /** The water is at 0. */
  heightAt: (x: number, z: number) => number;
  /** The colour of a spot that is not grass. */
  colorAt?: (x: number, z: number) => number | undefined;
}

function landPaint({ colorAt }: Land, corners: Point[]): Paint {
  const [x, y, z] = [0, 1, 2].map((axis) => (corners[0][axis] + corners[1][axis] + corners[2][axis]) / 3);
  const grass = new Color(0x7fb257).lerp(new Color(0xa9c463), 0.5 + 0.6 * noise(x, z, 14, 3));
  const color = new Color(0xdcc995).lerp(new Color(colorAt?.(x, z) ?? grass), MathUtils.smoothstep(y, -0.3, 0.95));
  return { color: color.multiplyScalar(1 + 0.05 * noise(x, z, 0.9, 5)), blocks: y < 0 };
}

/** The cut faces of the land, from one corner to the next, counter-clockwise from above. */
function cutEdge(model: Model, { spacing, heightAt }: Land, from: Point, to: Point): void {
  const steps = Math.round(Math.hypot(to[0] - from[0], to[2] - from[2]) / spacing);
  const at = (step: number, y?: number): Point => {
    const [x, z] = [0, 2].map((axis) => MathUtils.lerp(from[axis], to[axis], step / steps));
    return [x, y ?? heightAt(x, z), z];
  };
  const surface = (step: number): Point => at(step, Math.max(0, at(step)[1]));
  for (let i = 0; i < steps; i++) {
    model.face([at(i, from[1]), at(i + 1, from[1]), at(i + 1), at(i)], soil);
    if (at(i)[1] < 0 || at(i + 1)[1] < 0) model.face([at(i), at(i + 1), surface(i + 1), surface(i)], water);
  }
}

/** A block of countryside, with water wherever it is below 0. */
export function terrain(model: Model, land: Land): void {
  const { halfWidth, halfDepth, spacing, heightAt } = land;
  for (let x = -halfWidth; x < halfWidth; x += spacing) {
    for (let z = -halfDepth; z < halfDepth; z += spacing) {
      const level = rectangle([x + spacing / 2, 0, z + spacing / 2], spacing, spacing);
      const [a, b, c, d] = level.map(([px, , pz]): Point => [px, heightAt(px, pz), pz]);
      for (const half of [[a, b, c], [a, c, d]]) model.face(half, landPaint(land, half));
      if (Math.min(a[1], b[1], c[1], d[1]) < 0) model.face(level, water);
    }
  }
  const corners = rectangle([0, -2 - halfWidth / 25, 0], 2 * halfWidth, 2 * halfDepth);
  corners.forEach((corner, i) => {
    cutEdge(model, land, corner, corners[(i + 1) % 4]);
  });
}
