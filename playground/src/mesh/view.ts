import { Box3, type Intersection, MathUtils, type Object3D, Plane, Vector3 } from "three";
import type { NavMesh } from "wendnav";

import type { Level } from "../files/level";
import { boundsOf, type Scenery, sceneryOf } from "../scenery/objects";
import { element, input } from "../shell/dom";
import { on } from "../shell/notices";
import { Stage } from "../shell/stage";
import { Overlay } from "./overlay";

/** Shows a level and its navmesh. */
export class MeshView extends Stage {
  readonly overlay = new Overlay();
  #level: Scenery | undefined;
  #bounds = new Box3();
  #ceiling = Infinity;

  constructor() {
    super(element("mesh-canvas", HTMLCanvasElement));
    this.scene.add(this.overlay);
    on("cutaway", "input", () => {
      this.#cut();
    });
    on("show-mesh", "change", () => {
      this.overlay.visible = input("show-mesh").checked;
      this.redraw();
    });
  }

  /** Metres across what is shown. */
  get span(): number {
    return this.#bounds.getSize(new Vector3()).length();
  }

  /** What a click can land on. */
  get surfaces(): Object3D[] {
    return this.#level ? [this.overlay.surface, this.#level] : [this.overlay.surface];
  }

  isShown(hit: Intersection): boolean {
    return hit.point.y <= this.#ceiling;
  }

  /** With no level, the mesh is shown alone. */
  showLevel(level: Level | undefined, mesh: NavMesh): void {
    this.#level?.removeFromParent().geometry.dispose();
    const { min, max } = mesh.bounds ?? { min: new Vector3(), max: new Vector3() };
    this.#bounds = level ? boundsOf(level) : new Box3(new Vector3().copy(min), new Vector3().copy(max));
    this.#level = level && sceneryOf(level, this.#bounds.getCenter(new Vector3()));
    if (this.#level) this.scene.add(this.#level);
    this.overlay.surface.material.opacity = level ? 0.3 : 0.8;
    this.#cut();
  }

  lookAtAll(): void {
    input("cutaway").value = "0";
    this.#cut();
    this.frame(this.#bounds);
  }

  showMesh(mesh: NavMesh): void {
    const { heightError, cell } = mesh.settings;
    this.overlay.show(mesh.shapes(), heightError + cell / 3);
    this.reshade();
  }

  #cut(): void {
    const part = input("cutaway").valueAsNumber;
    this.#ceiling = part > 0 ? MathUtils.lerp(this.#bounds.max.y, this.#bounds.min.y, part) : Infinity;
    this.renderer.clippingPlanes = part > 0 ? [new Plane(new Vector3(0, -1, 0), this.#ceiling)] : [];
    // A roof that is cut away would still cast its shadow.
    if (this.#level) this.#level.castShadow = part === 0;
    this.reshade();
  }
}
