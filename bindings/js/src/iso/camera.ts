import { number, record, required } from "../fields.js";
import { args, type Arguments, newVec2 } from "../frame.js";
import { Made, Resource } from "../resource.js";
import { newTile, takeRange, takeTile, type TileRange } from "../tiles.js";
import type { Vec2 } from "../types.js";
import { putFootprint, rect, type Rect, takeRect, tileSize, type TileSize } from "./projection.js";

export interface CameraSettings {
  /** Default 0.5. */
  minZoom?: number;
  /** Default 4. */
  maxZoom?: number;
  zoom?: number;
  /** Of the map, in the world. */
  bounds?: Rect;
  /** The part of the viewport, on each axis, that must show the bounds. Default 0.35. */
  keepVisible?: number;
  tile?: TileSize;
}

const cameraSettings = record<CameraSettings>({
  minZoom: number, maxZoom: number, zoom: number, bounds: rect, keepVisible: number, tile: tileSize,
});
const givenRect = required(rect);

/** Maps the world (wx, wy) to the screen (sx, sy): screen = (world - center) * zoom + half the viewport. */
export class Camera extends Resource {
  /** The viewport is in screen pixels. The camera starts on the middle of its bounds. */
  constructor(width: number, height: number, settings?: CameraSettings) {
    const to = args().number(width, "width").number(height, "height");
    super(new Made(to.field(cameraSettings, settings, "settings").call("camera_create")), "camera");
  }

  get zoom(): number {
    return this.args().call("camera_zoom").number();
  }

  /** The world point in the middle of the viewport. */
  center(out: Vec2 = newVec2()): Vec2 {
    return this.args().call("camera_center").vec2(out);
  }

  toScreen(wx: number, wy: number, out: Vec2 = newVec2()): Vec2 {
    return this.args().number(wx, "wx").number(wy, "wy").call("camera_to_screen").vec2(out);
  }

  toWorld(sx: number, sy: number, out: Vec2 = newVec2()): Vec2 {
    return this.#onScreen(sx, sy).call("camera_to_world").vec2(out);
  }

  gridToScreen(gx: number, gy: number, heightPx = 0, out: Vec2 = newVec2()): Vec2 {
    const to = this.args().number(gx, "gx").number(gy, "gy").number(heightPx, "heightPx");
    return to.call("camera_grid_to_screen").vec2(out);
  }

  /** On level ground; `HeightField.pick` is for hills. */
  screenToTile(sx: number, sy: number, out: Vec2 = newTile()): Vec2 {
    return takeTile(this.#onScreen(sx, sy).call("camera_screen_to_tile"), out);
  }

  /** Whether a box, as `DepthSorter.add` takes one, is drawn over a point of the screen. */
  hitsBox(sx: number, sy: number, gx: number, gy: number, w: number, d: number, heightPx: number, basePx = 0): boolean {
    const to = putFootprint(this.#onScreen(sx, sy), gx, gy, w, d);
    return to.number(heightPx, "heightPx").number(basePx, "basePx").call("camera_hits_box").bool();
  }

  /** Drags the world by this many screen pixels. */
  panByScreen(dx: number, dy: number): void {
    this.args().number(dx, "dx").number(dy, "dy").call("camera_pan_by_screen");
  }

  /** Multiplies the zoom, as far as the limits allow. The world point at (sx, sy) stays there. */
  zoomAt(factor: number, sx: number, sy: number): void {
    this.args().number(factor, "factor").number(sx, "sx").number(sy, "sy").call("camera_zoom_at");
  }

  centerOn(wx: number, wy: number): void {
    this.args().number(wx, "wx").number(wy, "wy").call("camera_center_on");
  }

  centerOnTile(gx: number, gy: number): void {
    this.args().number(gx, "gx").number(gy, "gy").call("camera_center_on_tile");
  }

  /** Zooms until a world rectangle fits with `margin` screen pixels on each side, then centres on it. */
  fitBounds(world: Rect, margin = 0): void {
    this.args().field(givenRect, world, "world").number(margin, "margin").call("camera_fit_bounds");
  }

  resize(width: number, height: number): void {
    this.args().number(width, "width").number(height, "height").call("camera_resize");
  }

  setBounds(bounds: Rect): void {
    this.args().field(givenRect, bounds, "bounds").call("camera_set_bounds");
  }

  setZoomLimits(minZoom: number, maxZoom: number): void {
    this.args().number(minZoom, "minZoom").number(maxZoom, "maxZoom").call("camera_set_zoom_limits");
  }

  setKeepVisible(part: number): void {
    this.args().number(part, "part").call("camera_set_keep_visible");
  }

  /** Whether a world rectangle comes within a tile of the view. */
  isVisible(world: Rect): boolean {
    return this.args().field(givenRect, world, "world").call("camera_is_visible").bool();
  }

  /** Holds every tile whose ground is in view, and `margin` tiles more on each side. */
  visibleTileBounds(margin = 0, out?: TileRange): TileRange {
    return takeRange(this.args().number(margin, "margin").call("camera_visible_tile_bounds"), out);
  }

  visibleWorldBounds(margin = 0, out?: Rect): Rect {
    return takeRect(this.args().number(margin, "margin").call("camera_visible_world_bounds"), out);
  }

  #onScreen(sx: number, sy: number): Arguments {
    return this.args().number(sx, "sx").number(sy, "sy");
  }
}
