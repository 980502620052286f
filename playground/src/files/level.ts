import { whole } from "../shell/text";

export const maxFileBytes = 200e6;
export const maxTriangles = 3e6;
/** For unpainted ground, where white would hide the shading. Linear. */
export const clay = { r: 0.62, g: 0.58, b: 0.5 };

/** A named run of triangles, from `start` up to `end`. Several may share a name. */
export interface Part {
  name: string;
  start: number;
  end: number;
}

/** A level's triangles, in its own units and axes. */
export interface Level {
  positions: Float64Array;
  /** Linear red, green and blue for each vertex. */
  colors: Float32Array;
  indices: Uint32Array;
  /** One for each triangle: 1 for ground, 0 to block. */
  areas: Uint8Array;
  /** They cover all the triangles, in order. */
  parts: Part[];
  warnings: string[];
}

export function checkSize(triangles: number, vertices: number): void {
  if (triangles <= maxTriangles && vertices <= 3 * maxTriangles) return;
  const limit = triangles > maxTriangles ? `${whole(maxTriangles)} triangles` : `${whole(3 * maxTriangles)} vertices`;
  throw new Error(`it has over ${limit}, this page's limit; use "wend bake"`);
}

/** The level with some parts left out. It shares the vertices. */
export function without(level: Level, names: ReadonlySet<string>): Level {
  if (names.size === 0) return level;
  const kept = level.parts.filter(({ name }) => !names.has(name));
  const count = kept.reduce((sum, { start, end }) => sum + end - start, 0);
  const indices = new Uint32Array(3 * count);
  const areas = new Uint8Array(count);
  let next = 0;
  const parts = kept.map(({ name, start, end }) => {
    indices.set(level.indices.subarray(3 * start, 3 * end), 3 * next);
    areas.set(level.areas.subarray(start, end), next);
    return { name, start: next, end: (next += end - start) };
  });
  return { ...level, indices, areas, parts };
}

/** The level in metres, with y up. */
export function upright(level: Level, scale: number, zUp: boolean): Level {
  if (scale === 1 && !zUp) return level;
  const positions = level.positions.map((coordinate) => coordinate * scale);
  for (let i = 0; zUp && i < positions.length; i += 3) {
    [positions[i + 1], positions[i + 2]] = [positions[i + 2], -positions[i + 1]];
  }
  return { ...level, positions };
}
