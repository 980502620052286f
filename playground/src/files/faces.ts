import { ShapeUtils, Vector2, Vector3 } from "three";

/** The corners in the axis plane that is nearest their own, counter-clockwise. */
function flattened(corners: Vector3[]): Vector2[] {
  const normal = new Vector3();
  const spokes = corners.map((corner) => corner.clone().sub(corners[0]));
  for (let i = 2; i < spokes.length; i++) normal.add(spokes[i - 1].clone().cross(spokes[i]));
  const sizes = normal.toArray().map(Math.abs);
  const axis = sizes.indexOf(Math.max(...sizes));
  const side = Math.sign(normal.getComponent(axis));
  return spokes.map((at) => new Vector2(side * at.getComponent((axis + 1) % 3), at.getComponent((axis + 2) % 3)));
}

const turn = (a: Vector2, b: Vector2, c: Vector2): number => b.clone().sub(a).cross(c.clone().sub(a));

/** Cuts a face, which may be concave, into triangles that face its way. Gives three places in `corners` for each. */
export function cutFace(corners: Vector3[]): number[] {
  const ring = flattened(corners);
  if (ring.every((at, i) => i < 2 || turn(ring[0], ring[i - 1], at) >= 0)) {
    return ring.slice(2).flatMap((_, i) => [0, i + 1, i + 2]);
  }
  return ShapeUtils.triangulateShape([...ring], []).flatMap(([a, b, c]) =>
    turn(ring[a], ring[b], ring[c]) < 0 ? [a, c, b] : [a, b, c],
  );
}
