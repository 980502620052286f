// Paints the ground, in world pixels. No hill hides anything, so all of it can go under the sorted things.
import { iso, type Vec2 } from "wendnav";

import { shade, type Tint, variety } from "./art";
import { size, type Surface } from "./plan";
import type { Town } from "./town";

const tints: Record<Surface, Tint> = {
  grass: [92, 40, 53], road: [41, 44, 74], mud: [29, 33, 38], water: [201, 60, 53], bridge: [31, 42, 53],
};
/** Pixels of soil under height 0. */
export const bedrock = 40;

export function outline(points: readonly Vec2[]): Path2D {
  const path = new Path2D();
  for (const { x, y } of points) path.lineTo(x, y);
  path.closePath();
  return path;
}

const onGround = ({ heights }: Town, gx: number, gy: number): Vec2 => iso.gridToWorld(gx, gy, heights.heightAt(gx, gy));

export const diamond = (town: Town, { x, y }: Vec2): Path2D =>
  outline([[0, 0], [1, 0], [1, 1], [0, 1]].map(([dx, dy]) => onGround(town, x + dx, y + dy)));

function paintTile(pen: CanvasRenderingContext2D, town: Town, tile: Vec2): void {
  const { x, y } = tile;
  const height = (dx: number, dy: number): number => town.heights.heightAt(x + dx, y + dy);
  // The light comes from the left, as on the buildings.
  const light = 0.8 * (height(1, 0.5) - height(0, 0.5)) + 0.4 * (height(0.5, 0) - height(0.5, 1));
  const path = diamond(town, tile);
  pen.fillStyle = pen.strokeStyle = shade(tints[town.surfaceAt(tile)], light + (variety(x, y) % 5) * 0.6);
  pen.fill(path);
  pen.stroke(path); // Covers the seams that antialiasing leaves.
}

function paintSoil(pen: CanvasRenderingContext2D, town: Town): void {
  for (const right of [false, true]) {
    const edge = Array.from({ length: size + 1 }, (_, i): [number, number] => (right ? [size, i] : [i, size]));
    const foot = [edge[size], edge[0]].map(([gx, gy]) => iso.gridToWorld(gx, gy, -bedrock));
    pen.fillStyle = shade([26, 26, 36], right ? -9 : 0);
    pen.fill(outline([...edge.map(([gx, gy]) => onGround(town, gx, gy)), ...foot]));
  }
}

function paintShadows(pen: CanvasRenderingContext2D, town: Town): void {
  const shadows = new Path2D();
  for (const { kind, bounds: [gx, gy, w, d, height] } of town.structures) {
    const end = Math.min(size, gx + w + height / 90);
    const corners = [[gx, gy], [end, gy], [end, gy + d], [gx, gy + d]].map(([x, y]) => onGround(town, x, y));
    if (kind !== "tree") shadows.addPath(outline(corners));
    else {
      const { x, y } = onGround(town, gx + 0.4, gy + 0.3);
      shadows.moveTo(x + 19, y);
      shadows.ellipse(x, y, 19, 9, 0, 0, 2 * Math.PI);
    }
  }
  pen.fillStyle = "rgb(15 35 45 / 22%)";
  pen.fill(shadows);
}

function paintFlow(pen: CanvasRenderingContext2D, town: Town, tiles: readonly Vec2[]): void {
  pen.fillStyle = "rgb(20 35 55 / 60%)";
  for (const { x, y } of tiles) {
    const next = town.grid.get(x, y) > 0 ? town.field.step(x, y) : null;
    if (!next) continue;
    const length = Math.hypot(next.x - x, next.y - y);
    const [dx, dy] = [(next.x - x) / length, (next.y - y) / length];
    const arrow = [[0.32, 0], [-0.22, 0.17], [-0.1, 0], [-0.22, -0.17]].map(([ahead, aside]) =>
      onGround(town, x + 0.5 + ahead * dx - aside * dy, y + 0.5 + ahead * dy + aside * dx),
    );
    pen.fill(outline(arrow));
  }
}

export function paintGround(pen: CanvasRenderingContext2D, town: Town, camera: iso.Camera, flow: boolean): void {
  const { x0, y0, x1, y1 } = camera.visibleTileBounds(6);
  const tiles: Vec2[] = [];
  for (let y = Math.max(y0, 0); y < Math.min(y1, size); y++) {
    for (let x = Math.max(x0, 0); x < Math.min(x1, size); x++) tiles.push({ x, y });
  }
  pen.lineWidth = 1 / camera.zoom;
  pen.lineJoin = "bevel";
  paintSoil(pen, town);
  for (const tile of tiles) paintTile(pen, town, tile);
  paintShadows(pen, town);
  if (flow) paintFlow(pen, town, tiles);
}
