// A castle across a river from a village. Its postern is too narrow for the large walker.
import { MathUtils } from "three";

import { Dice, noise } from "../../scenery/chance";
import { circle, Model, offset, type Point, raised } from "../../scenery/model";
import * as props from "../../scenery/props";
import type { Sample } from "./sample";

const { smoothstep, lerp } = MathUtils;
const yard: Point = [-22, 4, -9];
const half = 12;
const wallHeight = 3.6;
const village = { x: 25, z: 10 };
const bridges = [-17, 14];

const riverX = (z: number): number => 5 + 4 * Math.sin(z / 10);
const fromYard = (x: number, z: number): number => Math.max(Math.abs(x - yard[0]), Math.abs(z - yard[2]));
const fromVillage = (x: number, z: number): number => Math.hypot(x - village.x, z - village.z);

function heightAt(x: number, z: number): number {
  const hill = 5.5 * (1 - smoothstep(Math.hypot(x - 33, z + 24), 2, 20));
  const rolling = 1.7 + 0.9 * noise(x, z, 15) * smoothstep(fromVillage(x, z), 9, 18) + hill;
  const land = lerp(yard[1], rolling, smoothstep(fromYard(x, z), half + 2.5, half + 12));
  return lerp(-1.3, land, smoothstep(Math.abs(x - riverX(z)), 0.5, 7.5));
}

function bridge(model: Model, z: number): void {
  const [west, east] = [riverX(z) - 7.5, riverX(z) + 7.5];
  const deck = (part: number): Point => {
    const y = lerp(heightAt(west, z), heightAt(east, z), part) + 1.3 * Math.sin(Math.PI * part);
    return [lerp(west, east, part), y, z];
  };
  for (let i = 0; i < 10; i++) {
    const [from, to] = [deck(i / 10), deck((i + 1.02) / 10)];
    model.plank(from, to, 4, 0.4, { color: i % 2 ? 0xb98a58 : 0xc49863 });
    for (const side of i > 0 && i < 9 ? [-1.9, 1.9] : []) {
      model.plank(offset(from, 0, 1, side), offset(to, 0, 1, side), 0.16, 0.16, props.darkTimber);
      const drop = i % 3 === 0 ? 4.5 : 0.3;
      model.box(offset(from, 0, -drop, side), [0.24, drop + 1.15, 0.24], props.darkTimber);
    }
  }
}

/** One of the four curtain walls, with a gate of some width in its middle. */
function curtain(model: Model, turn: number, gate: number): void {
  const at = (across: number, up: number, out = 0): Point => offset(yard, across, up, half + out, turn);
  const length = half - gate / 2;
  for (const side of [-1, 1]) {
    model.box(at((side * (half + gate / 2)) / 2, -1), [length, wallHeight + 0.9, 2.6], props.stone, turn);
  }
  model.box(at(0, 2.7), [2 * half, wallHeight - 2.7, 2.8], props.paleStone, turn);
  for (let across = -8.8; across < 9; across += 1.6) {
    model.box(at(across, wallHeight, 1.2), [0.9, 0.8, 0.4], props.blocking(props.stone.color), turn);
  }
  model.turned(at(half, -1), [[3, 0], [2.6, wallHeight + 0.3], [3, wallHeight + 1.1]], 12, props.paleStone);
  const turret = at(half + 1.3, wallHeight, 1.3);
  model.turned(turret, [[0.9, -1], [1.2, 0], [1.2, 2.4]], 8, props.blocking(props.paleStone.color));
  model.turned(turret, [[1.6, 2.4], [0.02, 5]], 8, props.blocking(0x5f7391));
}

/** A tower that is climbed by a ramp round its outside. Gives its top. */
function donjon(model: Model): Point {
  const [base, height, segments] = [offset(yard, -1, 0, -1), 9, 32];
  model.prism(circle(offset(base, 0, -1, 0), 3.3, 24), height + 1, props.paleStone);
  const edge = (step: number, radius: number): Point =>
    offset(base, 0, height * Math.min(1, step / (segments - 3)), radius, 2.6 + (step * Math.PI) / 12);
  for (let i = 0; i < segments; i++) {
    const top = [edge(i, 3), edge(i, 5.8), edge(i + 1, 5.8), edge(i + 1, 3)];
    model.loft([raised(top, -0.35), top], { color: i % 2 ? 0xb98a58 : 0xc49863 });
  }
  model.box(offset(base, -1.6, height, -1.6), [0.14, 4, 0.14], props.darkTimber);
  model.box(offset(base, -0.65, height + 2.8, -1.6), [1.8, 1.1, 0.06], props.blocking(0xd9483b));
  return offset(base, 0.5, height, 0.5);
}

function woods(model: Model, dice: Dice): void {
  for (let gridX = -39; gridX < 41; gridX += 4.6) {
    for (let gridZ = -29; gridZ < 31; gridZ += 4.6) {
      const [x, z] = [gridX + dice.between(-1.5, 1.5), gridZ + dice.between(-1.5, 1.5)];
      const fromRiver = Math.abs(x - riverX(z));
      const byBridge = fromRiver < 12 && bridges.some((each) => Math.abs(z - each) < 4.5);
      const taken = fromYard(x, z) < half + 6 || fromVillage(x, z) < 14 || fromRiver < 6 || byBridge;
      if (taken || !dice.chance(0.55 + 0.5 * noise(x, z, 16, 2))) continue;
      props.tree(model, [x, heightAt(x, z), z], dice.between(0.85, 1.15), dice);
    }
  }
}

export function riverKeep(): Sample {
  const [model, dice] = [new Model(), new Dice(4)];
  const colorAt = (x: number, z: number): number | undefined =>
    fromYard(x, z) < half || fromVillage(x, z) < 6.5 + noise(x, z, 4) ? 0xcdb98f : undefined;
  props.terrain(model, { halfWidth: 42, halfDepth: 32, spacing: 1, heightAt, colorAt });
  for (const z of bridges) bridge(model, z);
  [1.2, 4, 0, 0].forEach((gate, side) => {
    curtain(model, (side * Math.PI) / 2, gate);
  });
  props.stairs(model, offset(yard, -1, 0, -9.5), offset(yard, 6, wallHeight, -9.5), 2.4, props.stone);
  model.box(offset(yard, 7.3, 0, -9.5), [2.6, wallHeight, 2.4], props.stone);
  const top = donjon(model);
  for (const turn of [0.2, 1.2, 2.1, 3.1, 4]) {
    const [x, , z] = offset([village.x, 0, village.z], 0, 0, 9.5, turn);
    props.house(model, [x, heightAt(x, z), z], turn + Math.PI, dice);
  }
  const well: Point = [village.x, heightAt(village.x, village.z), village.z];
  model.turned(well, [[1.1, -0.5], [1.1, 0.9]], 10, props.blocking(props.stone.color));
  model.turned(well, [[0.8, 0], [0.8, 0.93]], 10, props.water);
  woods(model, dice);
  return { level: model.level(), trip: [[36, heightAt(36, 26), 26], top] };
}
