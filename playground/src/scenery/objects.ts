import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  type ColorRepresentation,
  Group,
  Mesh,
  MeshLambertMaterial,
  Vector3,
  type Vector3Like,
} from "three";
import { Line2 } from "three/addons/lines/Line2.js";
import { LineGeometry } from "three/addons/lines/LineGeometry.js";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";

import type { Level } from "../files/level";
import { Model } from "./model";

/** One for all scenery, so that it is compiled once. */
export const sceneryMaterial = new MeshLambertMaterial({ vertexColors: true, flatShading: true });

export type Scenery = Mesh<BufferGeometry, MeshLambertMaterial>;

/** Round the vertices that are in use. */
export function boundsOf({ positions, indices }: Level): Box3 {
  const box = new Box3();
  const point = new Vector3();
  for (const index of indices) box.expandByPoint(point.fromArray(positions, 3 * index));
  return box;
}

/** Positions go to the GPU as floats, so they are measured from a nearby `origin`. */
export function relativeTo(origin: Vector3, positions: ArrayLike<number>): BufferAttribute {
  const shift = origin.toArray();
  return new BufferAttribute(new Float32Array(positions.length).map((_, i) => positions[i] - shift[i % 3]), 3);
}

export function sceneryOf(level: Level, origin = new Vector3()): Scenery {
  const geometry = new BufferGeometry()
    .setAttribute("position", relativeTo(origin, level.positions))
    .setAttribute("color", new BufferAttribute(level.colors, 3))
    .setIndex(new BufferAttribute(level.indices, 1));
  const mesh = new Mesh(geometry, sceneryMaterial);
  mesh.position.copy(origin);
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

export function modelled(build: (model: Model) => void): Scenery {
  const model = new Model();
  build(model);
  return sceneryOf(model.level());
}

/** A map pin one unit tall, standing on its point. It is hidden until placed. */
export function pin(color: ColorRepresentation): Scenery {
  const mesh = modelled((model) => {
    const profile = [[0.01, 0], [0.2, 0.62], [0.24, 0.76], [0.2, 0.9], [0.08, 1]] as const;
    model.turned([0, 0, 0], profile, 10, { color });
  });
  mesh.castShadow = mesh.visible = false;
  return mesh;
}

export function place(mesh: Scenery, at: Vector3Like | undefined, size: number): void {
  mesh.visible = at !== undefined;
  mesh.scale.setScalar(size);
  if (at) mesh.position.copy(at);
}

/** A line of even width on screen, which may show faintly through whatever hides it. */
export class Trail extends Group {
  readonly #lines: Line2[];

  constructor(color: ColorRepresentation, pixels: number, order: number, hiddenOpacity = 0) {
    super();
    const common = { color, linewidth: pixels, transparent: true, depthWrite: false };
    const faint = new LineMaterial({ ...common, linewidth: pixels / 2, opacity: hiddenOpacity, depthTest: false });
    faint.visible = hiddenOpacity > 0;
    this.#lines = [faint, new LineMaterial(common)].map((material) => new Line2(undefined, material));
    for (const line of this.#lines) line.renderOrder = order;
    this.add(...this.#lines);
    this.visible = false;
  }

  show(points: readonly Vector3Like[], lift: number): void {
    this.visible = points.length >= 2;
    if (!this.visible) return;
    const local = points.flatMap((point) => new Vector3().subVectors(point, points[0]).toArray());
    const geometry = new LineGeometry().setPositions(local);
    this.#lines[0].geometry.dispose();
    for (const line of this.#lines) line.geometry = geometry;
    this.position.copy(points[0]).y += lift;
  }
}
