import {
  BufferAttribute, BufferGeometry, Color, Group, LineBasicMaterial, LineSegments, Mesh, MeshBasicMaterial, Vector3,
} from "three";
import type { MeshShapes } from "wendnav";

import { relativeTo } from "../scenery/objects";

/** Area 1 is the first. Only an opened mesh has others. */
const areaColors = [0x14b8e6, 0xba8c5c, 0xe8ca60, 0xa884cc, 0x54c8a0, 0xe696b0].map((hex) => new Color(hex));

const lines = (color: number, opacity: number): LineSegments =>
  new LineSegments(undefined, new LineBasicMaterial({ color, opacity, transparent: true, depthWrite: false }));

/** A navmesh, drawn a little above the ground. */
export class Overlay extends Group {
  readonly surface = new Mesh(
    new BufferGeometry(),
    new MeshBasicMaterial({ vertexColors: true, transparent: true, depthWrite: false }),
  );
  readonly #lines = { walls: lines(0x06384f, 0.85), portals: lines(0xffffff, 0.4), links: lines(0x8a2be2, 1) };

  constructor() {
    super();
    this.add(this.surface, ...Object.values(this.#lines));
    for (const each of Object.values(this.#lines)) each.renderOrder = 1;
  }

  show(shapes: MeshShapes, lift: number): void {
    const origin = shapes.triangles.length > 0 ? new Vector3().fromArray(shapes.triangles) : new Vector3();
    const fill = (object: Mesh | LineSegments, positions: Float32Array): void => {
      object.geometry.dispose();
      object.geometry = new BufferGeometry().setAttribute("position", relativeTo(origin, positions));
    };
    fill(this.surface, shapes.triangles);
    for (const kind of ["walls", "portals", "links"] as const) fill(this.#lines[kind], shapes[kind]);
    const colors = new Float32Array(shapes.triangles.length);
    for (let corner = 0; 3 * corner < colors.length; corner++) {
      areaColors[(shapes.areas[Math.floor(corner / 3)] - 1) % areaColors.length].toArray(colors, 3 * corner);
    }
    this.surface.geometry.setAttribute("color", new BufferAttribute(colors, 3));
    this.position.copy(origin).y += lift;
  }
}
