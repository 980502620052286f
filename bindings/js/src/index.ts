export {
  bake, bakeMargin, type BakeOptions, bakeTile, discardUnreachable, explain, type Explanation, merge,
  type MergeOptions, type MeshTileRange, narrowestDoor, type Verdict,
} from "./bake.js";
export { maths, memoryInUse, Random, version } from "./base.js";
export { Corridor } from "./corridor.js";
export {
  type AgentId, type AgentSettings, type AgentState, agentStates, type AgentStatus, Crowd, type CrowdEventKind,
  type CrowdSettings, stepTogether,
} from "./crowd.js";
export { type ErrorCode, WendError } from "./errors.js";
export { FlowField } from "./flow_field.js";
export { Follower, type FollowSettings, type FollowState, type Guidance } from "./follower.js";
export { type EdgePoint, Graph, type GraphEdge, type GraphOptions, GraphQuery, type GraphSettings } from "./graph.js";
export { GridQuery, type ReachedTile } from "./grid_query.js";
export { Ground, type Heightmap, type Triangles } from "./ground.js";
export * as iso from "./iso/index.js";
export {
  type MeshOptions, type MeshPoint, MeshQuery, type NextCorner, type QueryOptions, type StraightLine, type Wall,
  type WallDistance,
} from "./mesh_query.js";
export {
  type Block, type Cylinder, type Footprint, type Link, type MeshSettings, type Obstacle, type Reach,
  type ResolvedMeshSettings, type Walker, walkers,
} from "./mesh_values.js";
export { init, type WasmSource } from "./module.js";
export {
  type Filter, type LinkStatus, type MeshShapes, NavMesh, type PolygonOptions, type Polygons, type PolygonSide,
} from "./nav_mesh.js";
export type { BakeObserver } from "./observer.js";
export type { Resource } from "./resource.js";
export { metrics, type PathStatus, Route, type RoutePoint, type SearchOptions } from "./route.js";
export {
  angleDelta, damp, dampAngle, dampTracking, lerpAngle, moveTowards, Spring, Spring3, wrapAngle,
} from "./smoothing.js";
export type { MeshReader, Residency, TileChanges } from "./streaming.js";
export {
  type GridLayout, type GridOptions, type GridSettings, TileFunction, TileGrid, type TileRange, TileSource,
} from "./tiles.js";
export type * from "./types.js";
