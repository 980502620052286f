import { Color, type ColorRepresentation } from "three";

import type { Level } from "../files/level";

export type Point = readonly [x: number, y: number, z: number];

/** A colour, and whether a walker may stand on it. */
export interface Paint {
  color: ColorRepresentation;
  blocks?: boolean;
}

/** Corners round a vertical axis, counter-clockwise from above. */
export function circle([x, y, z]: Point, radius: number, sides: number, turn = 0): Point[] {
  return Array.from({ length: sides }, (_, i) => {
    const angle = turn + (2 * Math.PI * i) / sides;
    return [x + radius * Math.sin(angle), y, z + radius * Math.cos(angle)];
  });
}

/** A point `across` and `along` from another, on axes turned about y. */
export function offset([x, y, z]: Point, across: number, up: number, along: number, turn = 0): Point {
  const [sin, cos] = [Math.sin(turn), Math.cos(turn)];
  return [x + across * cos + along * sin, y + up, z - across * sin + along * cos];
}

export function rectangle(center: Point, width: number, depth: number, turn = 0): Point[] {
  const signs = [[-1, -1], [-1, 1], [1, 1], [1, -1]];
  return signs.map(([across, along]) => offset(center, (across * width) / 2, 0, (along * depth) / 2, turn));
}

export const raised = (ring: readonly Point[], by: number): Point[] => ring.map(([x, y, z]) => [x, y + by, z]);

/** Gathers flat-coloured solids into a level. */
export class Model {
  readonly #positions: number[] = [];
  readonly #colors: number[] = [];
  readonly #areas: number[] = [];

  /** A convex face, counter-clockwise from outside. */
  face(corners: readonly Point[], { color, blocks }: Paint): void {
    const { r, g, b } = new Color(color);
    for (let i = 2; i < corners.length; i++) {
      this.#positions.push(...corners[0], ...corners[i - 1], ...corners[i]);
      this.#colors.push(r, g, b, r, g, b, r, g, b);
      this.#areas.push(blocks ? 0 : 1);
    }
  }

  /** The closed solid through rings of as many corners each, from the lowest up. */
  loft(rings: readonly (readonly Point[])[], paint: Paint): void {
    this.face(rings[0].toReversed(), paint);
    this.face(rings[rings.length - 1], paint);
    rings.slice(1).forEach((upper, level) => {
      const lower = rings[level];
      for (let i = 0; i < lower.length; i++) {
        const next = (i + 1) % lower.length;
        this.face([lower[i], lower[next], upper[next], upper[i]], paint);
      }
    });
  }

  prism(base: readonly Point[], height: number, paint: Paint): void {
    this.loft([base, raised(base, height)], paint);
  }

  /** `base` is the middle of its bottom. */
  box(base: Point, [width, height, depth]: Point, paint: Paint, turn = 0): void {
    this.prism(rectangle(base, width, depth, turn), height, paint);
  }

  /** A shape turned on a lathe, from pairs of radius and height. */
  turned(base: Point, profile: readonly (readonly [number, number])[], sides: number, paint: Paint): void {
    const rings = profile.map(([radius, up]) => circle(offset(base, 0, up, 0), radius, sides, base[0]));
    this.loft(rings, paint);
  }

  /** A plank, ramp or beam whose top runs from one point to another. */
  plank(from: Point, to: Point, width: number, thickness: number, paint: Paint): void {
    const turn = Math.atan2(to[0] - from[0], to[2] - from[2]);
    const edge = (end: Point, side: number): Point => offset(end, (side * width) / 2, 0, 0, turn);
    const top = [edge(from, -1), edge(to, -1), edge(to, 1), edge(from, 1)];
    this.loft([raised(top, -thickness), top], paint);
  }

  level(): Level {
    const count = this.#areas.length;
    return {
      positions: Float64Array.from(this.#positions),
      colors: Float32Array.from(this.#colors),
      indices: new Uint32Array(3 * count).map((_, i) => i),
      areas: Uint8Array.from(this.#areas),
      parts: [{ name: "all", start: 0, end: count }],
      warnings: [],
    };
  }
}
