// The town as Wend sees it: heights, weights, a flow field and a depth order. It draws nothing.
import { FlowField, iso, TileGrid, type Vec2 } from "wendnav";

import { gateway, type Shape, shapesOf, tallness } from "./art";
import { type Building, heightAt, highestGround, makePlan, size, type Surface } from "./plan";

export const weights: Record<Surface, number> = { road: 1, bridge: 1, grass: 3, mud: 12, water: 0 };
export type Brush = "wall" | "road" | "grass" | "mud";

/** As `DepthSorter.add` takes it. */
export type Bounds = [gx: number, gy: number, w: number, d: number, heightPx: number, basePx: number];

export interface Structure extends Building {
  bounds: Bounds;
  shapes: Shape[];
}

export class Town {
  readonly heights: iso.HeightField;
  readonly field = new FlowField({ x0: 0, y0: 0, x1: size, y1: size });
  readonly grid = new TileGrid({ width: size, height: size });
  structures: Structure[] = [];
  goal: Vec2 = { x: 0, y: 0 };
  /** Moves whenever the field is built. */
  version = 0;
  #surfaces: Surface[] = [];

  constructor() {
    const vertices = new TileGrid({ width: size + 1, height: size + 1 });
    vertices.fillFrom(heightAt);
    this.heights = new iso.HeightField(vertices, 1, highestGround);
    this.reset();
  }

  reset(): void {
    const plan = makePlan();
    this.#surfaces = plan.surfaces;
    this.structures = plan.buildings.map((building) => this.#raise(building));
    this.grid.fillFrom((x, y) => this.#weightAt({ x, y }));
    this.setGoal(plan.goal);
  }

  surfaceAt({ x, y }: Vec2): Surface {
    return this.#surfaces[y * size + x];
  }

  setGoal(goal: Vec2): void {
    this.goal = goal;
    this.#build();
  }

  paint(tiles: readonly Vec2[], brush: Brush): void {
    for (const tile of tiles) this.#paintTile(tile, brush);
    this.#build();
  }

  /** A gate is overhead, and does not count. */
  #standingOn({ x, y }: Vec2): Structure | undefined {
    const covers = ({ gx, gy, w, d }: Structure): boolean => x >= gx && x < gx + w && y >= gy && y < gy + d;
    return this.structures.find((each) => each.kind !== "gate" && covers(each));
  }

  #build(): void {
    this.field.build(this.grid, [this.goal]);
    this.version++;
  }

  /** Houses and towers stay. A road over water is a bridge, and other ground leaves the water again. */
  #paintTile(tile: Vec2, brush: Brush): void {
    const standing = this.#standingOn(tile);
    const wet = ["water", "bridge"].includes(this.surfaceAt(tile));
    if (standing && ["house", "hall", "tower", "pier"].includes(standing.kind)) return;
    this.structures = this.structures.filter((each) => each !== standing);
    if (brush === "wall") this.structures.push(this.#raise({ kind: "wall", gx: tile.x, gy: tile.y, w: 1, d: 1 }));
    else this.#surfaces[tile.y * size + tile.x] = wet ? (brush === "road" ? "bridge" : "water") : brush;
    this.grid.set(tile.x, tile.y, this.#weightAt(tile));
  }

  #weightAt(tile: Vec2): number {
    return this.#standingOn(tile) ? 0 : weights[this.surfaceAt(tile)];
  }

  #raise(building: Building): Structure {
    const { kind, gx, gy, w, d } = building;
    const floor = this.heights.base(gx, gy, w, d);
    const bottom = kind === "gate" ? floor + gateway : floor - this.heights.flatness(gx, gy, w, d);
    const inset = kind === "tree" ? 0.2 : 0;
    const height = floor + tallness[kind] - bottom;
    const bounds: Bounds = [gx + inset, gy + inset, w - 2 * inset, d - 2 * inset, height, bottom];
    return { ...building, bounds, shapes: shapesOf(building, floor, this.heights) };
  }
}
