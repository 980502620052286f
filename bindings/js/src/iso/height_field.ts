import { args } from "../frame.js";
import { Made, Resource } from "../resource.js";
import { newTile, takeTile, TileSource } from "../tiles.js";
import type { Vec2 } from "../types.js";
import { Camera } from "./camera.js";
import { putFootprint } from "./projection.js";

/** Terrain whose heights are at tiles' top corners, so 17 by 17 vertices make 16 by 16 tiles. It answers in pixels. */
export class HeightField extends Resource {
  /** Edits to `vertices` show at once. Picking also finds ground that they raise above `maxHeightPx`. */
  constructor(vertices: TileSource, pixelsPerUnit: number, maxHeightPx: number) {
    const to = args().object(vertices, TileSource, "vertices").number(pixelsPerUnit, "pixelsPerUnit");
    super(new Made(to.number(maxHeightPx, "maxHeightPx").call("heights_create")), "heights", vertices);
  }

  heightAt(gx: number, gy: number): number {
    return this.args().number(gx, "gx").number(gy, "gy").peek("heights_height_at").number();
  }

  /** The largest difference along the four sides of the tile that holds the point. */
  slopeAt(gx: number, gy: number): number {
    return this.args().number(gx, "gx").number(gy, "gy").peek("heights_slope_at").number();
  }

  /** The highest vertex of a footprint's tiles: where a building on it stands. */
  base(gx: number, gy: number, w: number, d: number): number {
    return putFootprint(this.args(), gx, gy, w, d).peek("heights_base").number();
  }

  /** That less the lowest: 0 on level ground. */
  flatness(gx: number, gy: number, w: number, d: number): number {
    return putFootprint(this.args(), gx, gy, w, d).peek("heights_flatness").number();
  }

  /** The tile that is drawn at a point of the screen, or null. */
  pick(camera: Camera, sx: number, sy: number, out?: Vec2): Vec2 | null {
    const from = this.args().object(camera, Camera, "camera").number(sx, "sx").number(sy, "sy").call("heights_pick");
    return from.bool() ? takeTile(from, out ?? newTile()) : null;
  }
}
