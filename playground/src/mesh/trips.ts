import { type BufferGeometry, Triangle, Vector3 } from "three";
import type { MeshQuery, Random, Vec3 } from "wendnav";

import type { Overlay } from "./overlay";

const tries = 8;

function middleOfSomeTriangle({ attributes }: BufferGeometry, random: Random): Vector3 {
  const first = 3 * random.below(attributes.position.count / 3);
  const triangle = new Triangle().setFromAttributeAndIndices(attributes.position, first, first + 1, first + 2);
  return triangle.getMidpoint(new Vector3());
}

/** The farthest apart of a few random pairs of points that a walk joins. Nothing, on an empty mesh. */
export function randomTrip(query: MeshQuery, overlay: Overlay, span: number, random: Random): Vec3[] {
  const { geometry } = overlay.surface;
  let best = { ends: [] as Vec3[], distance: -1 };
  for (let i = 0; i < tries && geometry.attributes.position.count > 0; i++) {
    const start = query.nearest(middleOfSomeTriangle(geometry, random).add(overlay.position));
    if (!start) continue;
    const goal = query.randomPointWithin(start, span, random);
    const distance = new Vector3().subVectors(goal, start).length();
    if (distance > best.distance) best = { ends: [start, goal], distance };
  }
  return best.ends;
}
