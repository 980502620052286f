// What meshes, bakes, queries and crowds are given.
import { WendError, wrong } from "./errors.js";
import {
  bool, type Field, id, number, optional, record, required, unsigned, vec3, vecXZ, vecXZList, whole,
} from "./fields.js";
import { newVec3, newVecXZ, type Results } from "./frame.js";
import type { Box, Id, Vec3Like, VecXZ, VecXZLike } from "./types.js";

/** The agent size (agent type) that a mesh is baked for. */
export interface Walker {
  /** Metres kept from walls and ledges, by erosion. */
  radius: number;
  /** Metres of headroom needed. */
  height: number;
  /** Step height: the tallest step, in metres. */
  climb: number;
  /** Steepest ground, in degrees. */
  slope: number;
}

export const walkers: Readonly<Record<"person" | "large" | "small", Readonly<Walker>>> = {
  person: { radius: 0.35, height: 1.8, climb: 0.55, slope: 45 },
  large: { radius: 0.8, height: 2.2, climb: 0.7, slope: 40 },
  small: { radius: 0.15, height: 0.5, climb: 0.3, slope: 55 },
};

/** What a mesh is baked for and how it is tiled, in metres. */
export interface MeshSettings {
  /** What is left out is a person's. */
  walker?: Partial<Walker>;
  /** The voxel size: a side of the columns that ground is sampled in. Default 0.25, or less for a slim walker. */
  cell?: number;
  /** Between the heights that can be stored. Default 0.01. */
  cellHeight?: number;
  /** How far stored heights may stray from the ground. Default 0.1. */
  heightError?: number;
  /** A whole number of cells. Default 128 cells. */
  tileSize?: number;
  /** Square metres of the smallest unconnected piece that is kept. Default 1. */
  minIsland?: number;
  /** The tallest ledge that gets a one-way off-mesh link down. Default: none. */
  maxDrop?: number;
  /** The widest gap that gets an off-mesh link across. Default: none. */
  maxJump?: number;
  /** The area of those links. Default 1. */
  linkArea?: number;
  /** The low corner of tile (0, 0). */
  origin?: VecXZLike;
  maxTiles?: number;
  maxTilePolygons?: number;
  /** Up to 7 heights above the walker's that agents can then keep headroom for. */
  moreHeights?: readonly number[];
}

/** With every default filled in. */
export type ResolvedMeshSettings = Required<MeshSettings> & { walker: Walker; origin: VecXZ };

/** The search extents (half extents): how far from a position to look for the mesh, in metres. */
export interface Reach {
  /** In plan: horizontally. Default 2. */
  across?: number;
  /** Up and down. Default 4. */
  vertical?: number;
}

/** An off-mesh link (off-mesh connection): a ladder, jump, door or teleporter between two points. */
export interface Link {
  from: Vec3Like;
  to: Vec3Like;
  /** The game's own, below 2^63. Routes and crowds give it back. */
  id?: Id;
  /** Default true. */
  twoWay?: boolean;
  /** The metres of walking that it is worth. Default: its length. */
  cost?: number;
  area?: number;
  /** Metres within which each end is snapped to the mesh. Default 1. */
  reach?: number;
}

/** An upright cylinder. Area 0, the default, is solid; any other paints the ground inside it (a modifier volume). */
export interface Cylinder {
  /** The centre of its bottom. */
  base: Vec3Like;
  radius: number;
  height: number;
  area?: number;
}

/** A box obstacle: upright, and solid or painting like a `Cylinder`. */
export interface Block {
  /** The centre of its bottom. */
  base: Vec3Like;
  /** Metres along its own axes. */
  size: Vec3Like;
  /** Radians about y, counter-clockwise seen from above. */
  angle?: number;
  area?: number;
}

/** A convex volume: an upright prism, solid or painting like a `Cylinder`. */
export interface Footprint {
  points: readonly VecXZLike[] | ArrayLike<number>;
  yMin: number;
  yMax: number;
  area?: number;
}

export type Obstacle = Cylinder | Block | Footprint;

/** @internal */
export const walker = record<Walker>({ radius: number, height: number, climb: number, slope: number });

const mostHeights = 7;

const moreHeights = optional(mostHeights, (to, value, name) => {
  if (!Array.isArray(value) || value.length > mostHeights) throw wrong(name, "an array of at most 7 heights", value);
  for (let i = 0; i < mostHeights; ++i) to.number(i < value.length ? value[i] : 0, name);
});

/** @internal */
export const meshSettings = record<MeshSettings>({
  walker, cell: number, cellHeight: number, heightError: number, tileSize: number, minIsland: number,
  maxDrop: number, maxJump: number, linkArea: whole, origin: vecXZ, maxTiles: unsigned, maxTilePolygons: unsigned,
  moreHeights,
});

/** @internal */
export function takeMeshSettings(from: Results): ResolvedMeshSettings {
  const next = (): number => from.number();
  return {
    walker: { radius: next(), height: next(), climb: next(), slope: next() },
    cell: next(), cellHeight: next(), heightError: next(), tileSize: next(), minIsland: next(), maxDrop: next(),
    maxJump: next(), linkArea: next(), origin: from.vecXZ(newVecXZ()), maxTiles: next(), maxTilePolygons: next(),
    moreHeights: Array.from({ length: mostHeights }, next).filter((height) => height !== 0),
  };
}

/** @internal */
export const reach = record<Reach>({ across: number, vertical: number });

/** @internal */
export const link = required(record<Link>({
  from: required(vec3), to: required(vec3), id, twoWay: bool, cost: number, area: whole, reach: number,
}));

/** @internal */
export const cylinder = required(record<Cylinder>({
  base: required(vec3), radius: required(number), height: required(number), area: whole,
}));

/** @internal */
export const footprint = required(record<Footprint>({
  points: vecXZList, yMin: required(number), yMax: required(number), area: whole,
}));

const shapes = [
  cylinder,
  record<Block>({ base: required(vec3), size: required(vec3), angle: number, area: whole }),
  footprint,
];

/** @internal */
export const obstacle: Field = {
  width: 0,
  put(to, value, name) {
    if (typeof value !== "object" || value === null) throw wrong(name, "an object", value);
    const shape = "radius" in value ? 0 : "size" in value ? 1 : "points" in value ? 2 : -1;
    if (shape < 0) throw new WendError("bad_argument", `${name} needs a radius, a size or points`);
    to.put(shape).field(shapes[shape], value, name);
  },
};

/** @internal Other fields are allowed, so that a three.js `Box3` is one. */
export const box: Field = {
  width: 6,
  put(to, value, name) {
    if (typeof value !== "object" || value === null) throw wrong(name, "{min, max}", value);
    to.vec3((value as Box).min, "min").vec3((value as Box).max, "max");
  },
};

/** @internal */
export const meshTile = optional(2, (to, value, name) => to.tile(value as VecXZLike, name, "z"));

/** @internal */
export function takeBounds(from: Results): Box | null {
  return from.bool() ? { min: from.vec3(newVec3()), max: from.vec3(newVec3()) } : null;
}
