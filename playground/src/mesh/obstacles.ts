import { Group, type Object3D } from "three";
import type { Id, NavMesh, Obstacle, Vec3 } from "wendnav";

import { modelled } from "../scenery/objects";
import { darkTimber } from "../scenery/props";

const crateSize = [2.4, 1.8, 2.4] as const;
const barrel = { radius: 1, height: 2 };

const models = {
  crate: modelled((model) => {
    const [side, height] = crateSize;
    model.box([0, -0.2, 0], [side - 0.15, height + 0.15, side - 0.15], { color: 0xe8963a });
    for (const x of [-1.08, 1.08]) {
      for (const z of [-1.08, 1.08]) model.box([x, -0.2, z], [0.24, height + 0.2, 0.24], darkTimber);
      model.box([x, height - 0.24, 0], [0.24, 0.24, side], darkTimber);
      model.box([0, height - 0.24, x], [side, 0.24, 0.24], darkTimber);
    }
  }),
  barrel: modelled((model) => {
    model.turned([0, 0, 0], [[0.8, -0.2], [0.97, 0.6], [0.97, 1.4], [0.8, barrel.height]], 12, { color: 0xc9553c });
    for (const y of [0.5, 1.36]) model.turned([0, y, 0], [[barrel.radius, 0], [barrel.radius, 0.14]], 12, darkTimber);
  }),
};

export type ObstacleKind = keyof typeof models;

/** The crates and barrels that stand on a mesh. Each is one child. */
export class Obstacles extends Group {
  readonly #placed = new Map<Object3D, { shape: Obstacle; id: Id }>();

  drop(mesh: NavMesh, kind: ObstacleKind, { x, y, z }: Vec3, angle: number): void {
    const base = { x, y, z };
    const shape = kind === "crate" ? { base, size: crateSize, angle } : { base, ...barrel };
    const model = models[kind].clone();
    model.position.copy(base);
    model.rotation.y = angle;
    this.#placed.set(model, { shape, id: mesh.addObstacle(shape) });
    this.add(model);
    mesh.update();
  }

  lift(mesh: NavMesh, ...lifted: Object3D[]): void {
    for (const model of lifted) {
      const entry = this.#placed.get(model);
      if (entry) mesh.removeObstacle(entry.id);
      this.#placed.delete(model);
      this.remove(model);
    }
    mesh.update();
  }

  /** Cuts them into a new bake of the same level. */
  moveTo(mesh: NavMesh): void {
    for (const entry of this.#placed.values()) entry.id = mesh.addObstacle(entry.shape);
    mesh.update();
  }

  /** For when their mesh has gone. */
  forget(): void {
    this.#placed.clear();
    this.clear();
  }
}
