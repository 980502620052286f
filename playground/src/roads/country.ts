import { Vector3 } from "three";

import { Dice, noise } from "../scenery/chance";
import { circle, type Model, offset, type Point, raised, rectangle } from "../scenery/model";
import { modelled, type Scenery } from "../scenery/objects";
import * as props from "../scenery/props";
import { halfDepth, halfWidth, heightAt, type Network, type Road } from "./network";

function pave(model: Model, { nodes }: Network, road: Road): void {
  const line = road.nodes.map((node) => nodes[node]);
  const [halfRoad, color] = road.paved ? [2.3, 0x7c828c] : [1.4, 0xdcc596];
  const side = (i: number, across: number, up = 0): Point => {
    const along = new Vector3().subVectors(line[Math.min(i + 1, line.length - 1)], line[Math.max(i - 1, 0)]);
    return offset(line[i].toArray(), across, up, 0, Math.atan2(along.x, along.z));
  };
  for (let i = 1; i < line.length; i++) {
    const strip = (half: number, up: number): Point[] => [
      side(i - 1, -half, up),
      side(i, -half, up),
      side(i, half, up),
      side(i - 1, half, up),
    ];
    const [top, foot] = [strip(halfRoad, 0), strip(halfRoad + 0.5, -0.9)];
    model.face(top, { color });
    for (const at of [0, 2]) model.face([foot[at], foot[at + 1], top[at + 1], top[at]], { color });
    if (road.paved && i % 2 === 0) model.face(strip(0.12, 0.04), { color: 0xf2ecd9 });
    if (heightAt(line[i].x, line[i].z) > 1.2) continue;
    for (const across of [-halfRoad, halfRoad]) {
      model.plank(side(i - 1, across, 0.8), side(i, across, 0.8), 0.4, 1.2, props.paleStone);
      if (i % 2 === 0) model.box(side(i, across, -5), [0.9, 6.1, 0.9], props.stone);
    }
  }
}

function settle(model: Model, { nodes, junctions }: Network): void {
  const dice = new Dice(3);
  for (let gridX = 5 - halfWidth; gridX < halfWidth - 4; gridX += 8) {
    for (let gridZ = 5 - halfDepth; gridZ < halfDepth - 4; gridZ += 8) {
      const [x, z] = [gridX + dice.between(-2, 2), gridZ + dice.between(-2, 2)];
      const at = new Vector3(x, heightAt(x, z), z);
      const road = nodes.reduce((a, b) => (a.distanceToSquared(at) < b.distanceToSquared(at) ? a : b));
      if (at.y < 1.4 || road.distanceTo(at) < 6.5) continue;
      if (nodes.slice(0, junctions).some((node, i) => i % 5 === 2 && node.distanceTo(at) < 16)) {
        props.house(model, at.toArray(), Math.atan2(road.x - x, road.z - z), dice);
      } else if (dice.chance(0.3 + 0.8 * noise(x, z, 50, 4))) {
        props.tree(model, at.toArray(), dice.between(1, 1.45), dice);
      }
    }
  }
}

export function landscape(): Scenery {
  return modelled((model) => {
    const colorAt = (x: number, z: number): number | undefined =>
      noise(x, z, 50, 4) < -0.45 ? 0xcfc468 : undefined;
    props.terrain(model, { halfWidth, halfDepth, spacing: 3, heightAt, colorAt });
  });
}

export function roadsAndVillages(network: Network): Scenery {
  return modelled((model) => {
    for (const road of network.roads) pave(model, network, road);
    for (const junction of network.nodes.slice(0, network.junctions)) {
      const disc = (radius: number): Point[] =>
        circle(junction.toArray(), radius, 14).map(([x, y, z]) => [x, (y + heightAt(x, z) + 0.5) / 2, z]);
      model.loft([raised(disc(3.4), -1), raised(disc(3.1), 0.18)], { color: 0xffffff });
      model.face(raised(disc(2.3), 0.24), { color: 0x2f7fd6 });
    }
    settle(model, network);
  });
}

/** A covered wagon that faces +z. */
export function wagon(): Scenery {
  const mesh = modelled((model) => {
    /** A solid with the same outline at two places; `corner` gives each of its points at either. */
    const drum = (count: number, corner: (angle: number, end: number) => Point, color: number): void => {
      const ring = (end: number): Point[] =>
        Array.from({ length: count }, (_, i) => corner((2 * Math.PI * i) / count, end));
      model.loft([ring(-1), ring(1)], { color });
    };
    model.face(rectangle([0.2, 0.1, 0], 2.2, 3.6), { color: 0x4b4f57 }); // Its shadow.
    model.box([0, 0.6, 0], [1.7, 0.7, 3.4], { color: 0xc9402f });
    model.box([0, 1.3, 1.3], [1.5, 0.25, 0.6], props.timber);
    drum(10, (a, end) => [0.85 * Math.cos(a), 1.7 + 0.9 * Math.sin(a), 1.25 * end - 0.4], 0xfaf3e0);
    for (const [x, z] of [[-1, -1.1], [1, -1.1], [-1, 1.1], [1, 1.1]]) {
      drum(12, (a, end) => [x + 0.1 * end, 0.6 + 0.6 * Math.cos(a), z + 0.6 * Math.sin(a)], 0x4a3524);
    }
  });
  mesh.castShadow = mesh.visible = false;
  mesh.rotation.order = "YXZ";
  return mesh;
}
