// Between the grid (gx, gy), in tiles, and the world, in pixels with y downward. A whole grid coordinate is a tile's
// top corner. +gx runs down to the right, +gy down to the left, and height up.
import { number, record, required } from "../fields.js";
import { args, type Arguments, newVec2, type Results } from "../frame.js";
import type { Vec2 } from "../types.js";

/** World pixels across and down a tile's diamond. Default 64 by 32. */
export interface TileSize {
  width: number;
  height: number;
}

/** In pixels. */
export interface Rect {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

const given = required(number);

/** @internal */
export const tileSize = record<TileSize>({ width: given, height: given });

/** @internal */
export const rect = record<Rect>({ minX: given, minY: given, maxX: given, maxY: given });

/** @internal */
export function takeRect(from: Results, out: Rect = { minX: NaN, minY: NaN, maxX: NaN, maxY: NaN }): Rect {
  out.minX = from.number();
  out.minY = from.number();
  out.maxX = from.number();
  out.maxY = from.number();
  return out;
}

/** @internal */
export function putFootprint(to: Arguments, gx: number, gy: number, w: number, d: number): Arguments {
  return to.number(gx, "gx").number(gy, "gy").number(w, "w").number(d, "d");
}

export function gridToWorld(gx: number, gy: number, heightPx = 0, tile?: TileSize, out: Vec2 = newVec2()): Vec2 {
  const to = args().number(gx, "gx").number(gy, "gy").number(heightPx, "heightPx");
  return to.field(tileSize, tile, "tile").peek("grid_to_world").vec2(out);
}

/** On level ground. It gives gx and gy as x and y. */
export function worldToGrid(wx: number, wy: number, tile?: TileSize, out: Vec2 = newVec2()): Vec2 {
  return args().number(wx, "wx").number(wy, "wy").field(tileSize, tile, "tile").peek("world_to_grid").vec2(out);
}

/** The world rectangle round a box that is `w` tiles along gx and `d` along gy, and stands on the ground. */
export function footprintBounds(
  gx: number, gy: number, w: number, d: number, heightPx = 0, tile?: TileSize, out?: Rect,
): Rect {
  const to = putFootprint(args(), gx, gy, w, d).number(heightPx, "heightPx");
  return takeRect(to.field(tileSize, tile, "tile").peek("footprint_bounds"), out);
}
