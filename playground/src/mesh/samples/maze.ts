// A hedge maze round a fountain. Some hedges have a hole that only the small walker fits through.
import { Dice } from "../../scenery/chance";
import { Model, offset, type Point } from "../../scenery/model";
import * as props from "../../scenery/props";
import type { Sample } from "./sample";

const cells = 13;
const pitch = 3.8;
const ground = 1;
const middle = (cells - 1) / 2;
const steps = [[1, 0], [0, 1], [-1, 0], [0, -1]];

const at = (column: number, row: number): Point => [(column - middle) * pitch, ground, (row - middle) * pitch];
const inside = (index: number): boolean => index >= 0 && index < cells;

/** The gaps of a random depth-first walk, each named by the point between two cells. */
function carve(dice: Dice): Set<string> {
  const gaps = new Set<string>();
  const seen = new Set(["0,0"]);
  const trail = [[0, 0]];
  while (trail.length > 0) {
    const [x, z] = trail[trail.length - 1];
    const open = steps.filter(([dx, dz]) => inside(x + dx) && inside(z + dz) && !seen.has(`${x + dx},${z + dz}`));
    if (open.length === 0) {
      trail.pop();
      continue;
    }
    const [dx, dz] = dice.pick(open);
    gaps.add(`${x + dx / 2},${z + dz / 2}`);
    seen.add(`${x + dx},${z + dz}`);
    trail.push([x + dx, z + dz]);
  }
  return gaps;
}

function hedge(model: Model, center: Point, turn: number, dice: Dice): void {
  const paint = props.blocking(dice.pick([0x3f8447, 0x468c49, 0x3a7c46]));
  const [length, height] = [pitch + 0.78, dice.between(1.7, 1.85)];
  if (!dice.chance(0.15)) {
    model.box(center, [length, height, 0.8], paint, turn);
    return;
  }
  for (const side of [-1, 1]) {
    model.box(offset(center, side * (length / 4 + 0.25), 0, 0, turn), [length / 2 - 0.5, 0.9, 0.8], paint, turn);
  }
  model.box(offset(center, 0, 0.8, 0), [length, height - 0.8, 0.82], paint, turn);
}

function hedges(model: Model, dice: Dice): void {
  const gaps = carve(dice).add(`${middle},${cells - 0.5}`);
  for (let line = -0.5; line < cells; line++) {
    for (let cell = 0; cell < cells; cell++) {
      const court = Math.abs(line - middle) < 1 && Math.abs(cell - middle) < 2;
      const outer = line < 0 || line > cells - 1;
      const stands = (name: string): boolean => !court && !gaps.has(name) && (outer || dice.chance(0.9));
      if (stands(`${cell},${line}`)) hedge(model, at(cell, line), 0, dice);
      if (stands(`${line},${cell}`)) hedge(model, at(line, cell), Math.PI / 2, dice);
    }
  }
}

export function hedgeMaze(): Sample {
  const [model, dice] = [new Model(), new Dice(6)];
  const colorAt = (x: number, z: number): number | undefined =>
    Math.max(Math.abs(x), Math.abs(z)) < 26 || (Math.abs(x) < 2 && z > 0) ? 0xe0d0a8 : undefined;
  props.terrain(model, { halfWidth: 32, halfDepth: 32, spacing: 2, heightAt: () => ground, colorAt });
  hedges(model, dice);
  const fountain = at(middle, middle);
  const marble = props.blocking(props.paleStone.color);
  model.turned(fountain, [[2.3, 0], [2.4, 0.7]], 16, marble);
  model.turned(fountain, [[2, 0], [2, 0.74]], 16, props.water);
  model.turned(fountain, [[0.4, 0], [0.25, 1.8], [1.1, 2.2], [0.2, 2.25], [0.05, 3.3]], 10, marble);
  for (let along = -28; along < 29; along += 7) {
    props.tree(model, [along, ground, -29], 1.1, dice, false);
    if (along > -28) props.tree(model, [-29, ground, along], 1.1, dice, false);
  }
  return { level: model.level(), trip: [[8, ground, 29], offset(fountain, 0, 0, 3.8)] };
}
