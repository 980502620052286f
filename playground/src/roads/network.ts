// A made-up country: junctions on a jittered lattice, joined by winding roads that are chains of nodes.
import { MathUtils, Vector3 } from "three";

import { Dice, noise } from "../scenery/chance";

export interface Road {
  /** From one junction to another. */
  nodes: number[];
  paved: boolean;
}

export interface Network {
  /** The junctions come first. */
  nodes: Vector3[];
  junctions: number;
  roads: Road[];
}

export const halfWidth = 150;
export const halfDepth = 111;
const columns = 8;
const rows = 6;
const pitch = 36;
/** Metres between the nodes of a road, and from the ground up to it. */
const stride = 2.5;
const clearance = 0.3;

const riverX = (z: number): number => 7 * Math.sin(z / 30);

export function heightAt(x: number, z: number): number {
  const hills = 7 + 5.5 * noise(x, z, 75, 8) + 1.5 * noise(x, z, 32, 2);
  const fromRiver = Math.abs(x - riverX(z));
  const valley = MathUtils.lerp(2.2, Math.max(hills, 1.5), MathUtils.smoothstep(fromRiver, 8, 55));
  return MathUtils.lerp(-2, valley, MathUtils.smoothstep(fromRiver, 2, 10));
}

/** Over the river it is a bridge. */
const onRoad = (x: number, z: number): Vector3 => new Vector3(x, Math.max(heightAt(x, z), 2) + clearance, z);

function join(network: Network, from: number, to: number, paved: boolean, dice: Dice): void {
  const [start, end] = [network.nodes[from], network.nodes[to]];
  const count = Math.ceil(start.distanceTo(end) / stride);
  const aside = new Vector3(end.z - start.z, 0, start.x - end.x).normalize();
  const [bow, wiggle] = [dice.between(-3.5, 3.5), paved ? 0 : dice.between(-2.2, 2.2)];
  const nodes = [from];
  for (let i = 1; i < count; i++) {
    const angle = (Math.PI * i) / count;
    const swing = bow * Math.sin(angle) + wiggle * Math.sin(2 * angle);
    const { x, z } = start.clone().lerp(end, i / count).addScaledVector(aside, swing);
    nodes.push(network.nodes.push(onRoad(x, z)) - 1);
  }
  network.roads.push({ nodes: [...nodes, to], paved });
}

export function makeNetwork(): Network {
  const dice = new Dice(11);
  const network: Network = { nodes: [], junctions: columns * rows, roads: [] };
  const places = Array.from({ length: columns * rows }, (_, i) => [i % columns, Math.floor(i / columns)]);
  for (const [column, row] of places) {
    const across = column - (columns - 1) / 2;
    const byRiver = Math.abs(across) < 1;
    const x = across * pitch + (byRiver ? 4 * Math.sign(across) : dice.between(-7, 7));
    network.nodes.push(onRoad(x, (row - (rows - 1) / 2) * pitch + dice.between(-9, 9)));
  }
  places.forEach(([column, row], node) => {
    // Every column is whole and so are two rows, which leaves no junction cut off.
    if (row + 1 < rows) join(network, node, node + columns, column === 1 || column === columns - 2, dice);
    const paved = row === 1 || row === rows - 2;
    const lane = column + 1 !== columns / 2 && dice.chance(0.6);
    if (column + 1 < columns && (paved || lane)) join(network, node, node + 1, paved, dice);
  });
  return network;
}
