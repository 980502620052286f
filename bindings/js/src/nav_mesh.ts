import { wrong } from "./errors.js";
import {
  arrayOf, bool, bytes, type Field, indices, kept, listOf, number, optional, record, required, vec3List,
} from "./fields.js";
import { args, newVec3, newVecXZ } from "./frame.js";
import { completed, faceFields, type Triangles } from "./ground.js";
import {
  box, link, type Link, meshSettings, type MeshSettings, obstacle, type Obstacle, type ResolvedMeshSettings,
  takeBounds, takeMeshSettings, walker, type Walker,
} from "./mesh_values.js";
import { callbacks } from "./module.js";
import { type BakeObserver, observed } from "./observer.js";
import { Made, register, Resource } from "./resource.js";
import {
  asReader, type MeshReader, readerCallback, type Residency, takeChanges, type TileChanges,
} from "./streaming.js";
import type { Box, Bytes, Id, Vec3, Vec3Like, Vec3List, VecXZ, VecXZLike } from "./types.js";

/** A navmesh as it was modelled: the ground that a walker's centre may be on. Faces may be wound either way. */
export interface Polygons extends Triangles {
  /** The corners of each face. Default: all are triangles. */
  sizes?: ArrayLike<number>;
  /** Sixteen bits a face. */
  flags?: ArrayLike<number>;
  links?: readonly Link[];
}

export interface PolygonOptions extends Pick<BakeObserver, "onWarning"> {
  /** Its radius widens obstacles and not walls. Sides that meet in plan join if they are within its climb. */
  walker?: Partial<Walker>;
  /** Metres in plan within which corners and sides meet. Default 0.001. */
  weld?: number;
  /** Faces of one plane, area and flags may become fewer polygons. Default true. */
  merge?: boolean;
}

/** A query filter. */
export interface Filter {
  /** A cost a metre, by area, where it is not 1. `Infinity` bans the area. */
  costs?: Readonly<Record<number, number>>;
  /** A polygon needs one of these flags, if any are given. */
  include?: number;
  /** It may have none of these. */
  exclude?: number;
}

export interface LinkStatus {
  from: Vec3;
  to: Vec3;
  id: Id;
  twoWay: boolean;
  /** It belongs to a tile, and comes and goes with it. */
  baked: boolean;
  open: boolean;
  /** Both ends have ground in reach. */
  attached: boolean;
}

export interface PolygonSide {
  from: Vec3;
  to: Vec3;
  /** Null at a wall. */
  neighbor: Id | null;
}

/** The mesh for a renderer, cut finely enough to follow the heights. Each point is x, y and z. */
export interface MeshShapes {
  /** Three points a triangle. */
  triangles: Float32Array;
  /** One a triangle. */
  areas: Uint8Array;
  /** These have two points a line. Walls are where the ground ends, and portals where polygons join. */
  walls: Float32Array;
  portals: Float32Array;
  links: Float32Array;
}

const links = listOf(link);
const polygons = required(record<Polygons>({
  ...faceFields, sizes: indices, flags: arrayOf(Uint16Array, 65535), links,
}));
const polygonOptions = record<PolygonOptions>({ walker, weld: number, merge: bool, onWarning: kept });
const flags = optional(1, (to, value, name) => to.whole(value, name, 0, 65535));
const costs: Field = {
  width: 1,
  put(to, value = {}, name) {
    if (typeof value !== "object" || value === null || value instanceof Map) throw wrong(name, "an object", value);
    const entries = Object.entries(value);
    to.reserve(2 * entries.length).put(entries.length);
    for (const [area, cost] of entries) {
      to.whole(/^\d+$/.test(area) ? Number(area) : area, "an area of costs").number(cost, `${name}[${area}]`);
    }
  },
};
const filter = required(record<Filter>({ costs, include: flags, exclude: flags }));

/**
 * A navigation mesh: the walkable surface for one kind of walker. A polygon's id goes stale when its tile changes or
 * leaves.
 */
export class NavMesh extends Resource {
  /** An empty one, for `bakeTile` to fill. */
  constructor(settings?: MeshSettings) {
    const made = settings instanceof Made ? settings : undefined;
    super(made ?? new Made(args().field(meshSettings, settings, "settings").call("mesh_create")), "mesh");
  }

  /** @internal */
  static adopt(made: Made): NavMesh {
    return new NavMesh(made as MeshSettings);
  }

  /** Reads a whole `.wend` file, refusing any damage. */
  static load(file: Bytes): NavMesh {
    return NavMesh.adopt(new Made(args().field(bytes, file, "file").call("mesh_load")));
  }

  /** Reads only a file's index, with no tile in; `keepTiles` brings them. It keeps the source. */
  static open(source: MeshReader | Bytes): NavMesh {
    const reader = asReader(source);
    const callback = register(readerCallback(reader));
    try {
      const made = new Made(args().put(callback).id(reader.size, "source.size").call("mesh_open"));
      return NavMesh.adopt(made).keep(callback);
    } catch (error) {
      callbacks.delete(callback);
      throw error;
    }
  }

  /** The faces themselves as a mesh, with no bake. */
  static fromPolygons(faces: Polygons, options?: PolygonOptions): NavMesh {
    const complete = completed(faces);
    return NavMesh.adopt(observed(options, (to) => {
      to.field(polygons, complete, "polygons").field(polygonOptions, options, "options");
      return to.call("mesh_from_polygons");
    }));
  }

  /** A `.wend` file, with the obstacles, flags, links and filters. */
  save(): Uint8Array<ArrayBuffer> {
    return this.args().call("mesh_save").raw(Uint8Array);
  }

  /**
   * Loads each tile within `loadRadius` metres of some point, nearest first up to a budget of tiles, and evicts each
   * that is over `evictRadius` from them all.
   */
  keepTiles(
    points: Vec3List, loadRadius: number, evictRadius: number, budget?: number,
    out: TileChanges = { loaded: 0, evicted: 0, waiting: 0, faults: [] },
  ): TileChanges {
    const to = this.args().field(vec3List, points, "points").number(loadRadius, "loadRadius");
    return takeChanges(to.number(evictRadius, "evictRadius").budget(budget, "budget").call("mesh_keep_tiles"), out);
  }

  get residency(): Residency {
    const from = this.args().call("mesh_residency");
    return {
      residentTiles: from.number(), residentBytes: from.number(), totalTiles: from.number(), indexBytes: from.number(),
    };
  }

  isResident(tile: VecXZLike): boolean {
    return this.args().tile(tile, "tile", "z").call("mesh_is_resident").bool();
  }

  get settings(): ResolvedMeshSettings {
    return takeMeshSettings(this.args().call("mesh_settings"));
  }

  /** Moves with every edit. */
  get version(): number {
    return Number(this.args().call("mesh_version").id());
  }

  /** Like the counts, bounds and lists below, it covers only resident tiles. */
  get tileCount(): number {
    return this.args().call("mesh_tile_count").number();
  }

  get polygonCount(): number {
    return this.args().call("mesh_polygon_count").number();
  }

  /** Connected components: pieces that no walk joins. */
  get islandCount(): number {
    return this.args().call("mesh_island_count").number();
  }

  get bounds(): Box | null {
    return takeBounds(this.args().call("mesh_bounds"));
  }

  /** Square metres in plan: of one area, or by default of all. */
  walkableArea(area = 0): number {
    return this.args().whole(area, "area").call("mesh_walkable_area").number();
  }

  /** The tile that a point falls in, whether or not it has been baked. */
  tileAt(point: Vec3Like): VecXZ {
    return this.args().vec3(point, "point").call("mesh_tile_at").vecXZ(newVecXZ());
  }

  polygons(): Id[] {
    return this.args().call("mesh_polygons").list((from) => from.id());
  }

  /** Counter-clockwise seen from above. */
  polygonSides(polygon: Id): PolygonSide[] {
    return this.args().id(polygon, "polygon").call("mesh_polygon_sides").list((from) => ({
      from: from.vec3(newVec3()), to: from.vec3(newVec3()), neighbor: from.id() || null,
    }));
  }

  polygonArea(polygon: Id): number {
    return this.args().id(polygon, "polygon").call("mesh_polygon_area").small();
  }

  /** Relative to `origin`. A world far out needs one nearby, since 32-bit floats are coarse there. */
  shapes(origin: Vec3Like = [0, 0, 0]): MeshShapes {
    const from = this.args().vec3(origin, "origin").call("mesh_shapes");
    return {
      triangles: from.raw(Float32Array), areas: from.raw(Uint8Array), walls: from.raw(Float32Array),
      portals: from.raw(Float32Array), links: from.raw(Float32Array),
    };
  }

  /** Does now the work on the search index that searches would do as they come to it. */
  prepare(): void {
    this.args().call("mesh_prepare");
  }

  get prepared(): boolean {
    return this.args().call("mesh_prepared").bool();
  }

  /** Later queries that name filter `index`, from 0 to 15, use these costs and bans. */
  setFilter(index: number, rules: Filter): void {
    this.args().whole(index, "index").field(filter, rules, "filter").call("mesh_set_filter");
  }

  /** False when there was no such tile. */
  removeTile(tile: VecXZLike): boolean {
    return this.args().tile(tile, "tile", "z").call("mesh_remove_tile").bool();
  }

  /** Carves a dynamic obstacle into the mesh. This and the next two only queue the change; `update` makes it. */
  addObstacle(shape: Obstacle): Id {
    return this.args().field(obstacle, shape, "obstacle").call("mesh_add_obstacle").id();
  }

  moveObstacle(id: Id, shape: Obstacle): void {
    this.args().id(id, "id").field(obstacle, shape, "obstacle").call("mesh_move_obstacle");
  }

  removeObstacle(id: Id): void {
    this.args().id(id, "id").call("mesh_remove_obstacle");
  }

  /** Makes queued changes, for as long as they fit a budget of tiles to carve. Gives how many are still queued. */
  update(budget?: number): number {
    return this.args().budget(budget, "budget").call("mesh_update").small();
  }

  /** Sixteen switches, whose meaning is the game's. */
  setFlags(polygon: Id, value: number): void {
    this.args().id(polygon, "polygon").whole(value, "flags", 0, 65535).call("mesh_set_flags");
  }

  /** The same for each polygon of an area that touches a box. Gives how many there were. */
  setFlagsIn(within: Box<Vec3Like>, area: number, value: number): number {
    const to = this.args().field(box, within, "box").whole(area, "area");
    return to.whole(value, "flags", 0, 65535).call("mesh_set_flags_in").small();
  }

  polygonFlags(polygon: Id): number {
    return this.args().id(polygon, "polygon").call("mesh_polygon_flags").small();
  }

  addLink(offMeshLink: Link): void {
    this.args().put(1).field(link, offMeshLink, "link").call("mesh_add_links");
  }

  /** All or none. Much quicker for many. */
  addLinks(offMeshLinks: readonly Link[]): void {
    this.args().field(required(links), offMeshLinks, "links").call("mesh_add_links");
  }

  /** One that was added; a baked link can only be closed. */
  removeLink(id: Id): void {
    this.args().id(id, "id").call("mesh_remove_link");
  }

  setLinkOpen(id: Id, open: boolean): void {
    this.args().id(id, "id").bool(open, "open").call("mesh_set_link_open");
  }

  links(): LinkStatus[] {
    return this.args().call("mesh_links").list((from) => ({
      from: from.vec3(newVec3()), to: from.vec3(newVec3()), id: from.id(), twoWay: from.bool(), baked: from.bool(),
      open: from.bool(), attached: from.bool(),
    }));
  }

  /** All that has changed since the mesh was made. */
  snapshot(): Uint8Array<ArrayBuffer> {
    return this.args().call("mesh_snapshot").raw(Uint8Array);
  }

  restore(snapshot: Bytes): void {
    this.args().field(bytes, snapshot, "snapshot").call("mesh_restore");
  }

  /** Of all that queries see. The same in native Wend. */
  hash(): bigint {
    return BigInt(this.args().call("mesh_hash").id());
  }
}
