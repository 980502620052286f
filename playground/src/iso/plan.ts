// The town as it starts: a walled market on a hill, hamlets below it, a river and woods.
import { Dice, noise } from "../scenery/chance";

/** Tiles a side. */
export const size = 40;
/** Pixels. */
export const highestGround = 160;

export type Surface = "road" | "grass" | "mud" | "water" | "bridge";

/** Something that stands on whole tiles. Walkers pass under a gate, and through nothing else. */
export interface Building {
  kind: "house" | "hall" | "tower" | "wall" | "pier" | "gate" | "tree";
  gx: number;
  gy: number;
  w: number;
  d: number;
}

export interface Plan {
  /** Row by row. */
  surfaces: Surface[];
  buildings: Building[];
  goal: { x: number; y: number };
}

const [low, high] = [6, 23];

function falloff(distance: number, from: number, to: number): number {
  const part = Math.min(1, Math.max(0, (distance - from) / (to - from)));
  return 1 - part * part * (3 - 2 * part);
}

const fromRiver = (x: number, y: number): number => Math.abs(y - 33.5 - 1.8 * Math.sin(x / 4.5));

/** Pixels, at a vertex. No slope falls away from the viewer steeply enough to hide anything. */
export function heightAt(x: number, y: number): number {
  const town = 88 * falloff(Math.hypot(x - 14, y - 14), 5, 20);
  const knoll = 84 * falloff(Math.hypot(x - 34, y - 8), 0, 10);
  const swell = 22 + 18 * noise(x, y, 7, 1);
  return Math.max(0, Math.round((Math.max(town, knoll) + swell) * (1 - falloff(fromRiver(x, y), 2.2, 8))));
}

const roads = [
  [14, 0, 16, 39], [0, 14, 33, 16], [12, 12, 18, 18], [31, 14, 33, 40], [2, 27, 33, 28], [14, 38, 33, 39],
];

function surfaceAt(x: number, y: number): Surface {
  const road = roads.some(([x0, y0, x1, y1]) => x >= x0 && x < x1 && y >= y0 && y < y1);
  if (fromRiver(x + 0.5, y + 0.5) < 1.4) return road ? "bridge" : "water";
  if (road) return "road";
  return Math.hypot(x - 24, (y - 29) * 1.6) < 4 + 2 * noise(x, y, 3) ? "mud" : "grass";
}

function ramparts(): Building[] {
  const all: Building[] = [];
  for (const gx of [low - 1, high]) {
    for (const gy of [low - 1, high]) all.push({ kind: "tower", gx, gy, w: 2, d: 2 });
  }
  for (let along = low + 1; along < high; along++) {
    if (along === 15) continue;
    const kind = along === 14 ? "gate" : along === 13 || along === 16 ? "pier" : "wall";
    const length = kind === "gate" ? 2 : 1;
    for (const side of [low, high]) {
      all.push({ kind, gx: along, gy: side, w: length, d: 1 }, { kind, gx: side, gy: along, w: 1, d: length });
    }
  }
  return all;
}

const houses = [
  [17, 8, 3, 2], [20, 11, 2, 2], [8, 17, 2, 3], [11, 20, 2, 2], [19, 18, 2, 3], [8, 12, 2, 2],
  [27, 11, 3, 2], [34, 17, 2, 3], [28, 20, 2, 2], [34, 23, 2, 2], [3, 25, 2, 2], [9, 28, 3, 2], [17, 36, 2, 2],
  [34, 38, 3, 2],
];

export function makePlan(): Plan {
  const dice = new Dice(5);
  const surfaces = Array.from({ length: size * size }, (_, i) => surfaceAt(i % size, Math.floor(i / size)));
  const built: Building[] = [
    ...ramparts(),
    { kind: "hall", gx: 8, gy: 8, w: 5, d: 3 },
    { kind: "tower", gx: 33, gy: 7, w: 2, d: 2 },
    ...houses.map(([gx, gy, w, d]): Building => ({ kind: "house", gx, gy, w, d })),
  ];
  const buildings = [...built];
  surfaces.forEach((surface, i) => {
    const [x, y] = [i % size, Math.floor(i / size)];
    const crowded = built.some(({ gx, gy, w, d }) => x >= gx - 1 && x <= gx + w && y >= gy - 1 && y <= gy + d);
    if (surface === "grass" && !crowded && dice.chance(0.1 + 0.45 * noise(x, y, 6, 9))) {
      buildings.push({ kind: "tree", gx: x, gy: y, w: 1, d: 1 });
    }
  });
  return { surfaces, buildings, goal: { x: 15, y: 15 } };
}
