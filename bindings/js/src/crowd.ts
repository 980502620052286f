import { bool, budget, bytes, listOf, number, record, required, unsigned, whole } from "./fields.js";
import { args, type Arguments, checkWhole, newVec3, newVecXZ, type Results, roomFor } from "./frame.js";
import { reach, type Reach } from "./mesh_values.js";
import { NavMesh } from "./nav_mesh.js";
import { checkFunction, Made, Resource } from "./resource.js";
import { Route } from "./route.js";
import type { Bytes, Floats, Id, Vec3, Vec3Like, VecXZ, VecXZLike } from "./types.js";

/** Names an agent of one crowd until it is removed; after that it is refused as `stale`. */
export type AgentId = number;

export interface CrowdSettings {
  /** Agents. Their memory is taken at once. Default 1,024. */
  capacity?: number;
  /** Metres. Default 2. */
  maxRadius?: number;
  /** Search nodes that a step may spend on planning. Default: enough for every path within 2 s. */
  planBudget?: number;
  reach?: Reach;
}

export interface AgentSettings {
  /** Metres that it keeps from walls and other agents. Default: the radius that the mesh was baked for. */
  radius?: number;
  /** Metres of headroom. It ignores agents that are farther above or below. Default: the mesh's walker's. */
  height?: number;
  /** Metres a second in plan. Default 1.4. */
  speed?: number;
  /** Metres a second squared. Default 8. */
  acceleration?: number;
  /** Metres that it likes to keep between itself and others. Default 0.1. */
  separation?: number;
  /** Stopping distance: metres from its target at which it has arrived. Default 0.2. */
  arrivalRadius?: number;
  /** Which of the mesh's filters. */
  filter?: number;
  /** Avoidance priority, from -128 to 127. Where two cannot pass, the lower gives way. */
  priority?: number;
  /** A bit for each avoidance layer that it is in. Default 1. */
  layers?: number;
  /** The avoidance mask: a bit for each layer that it keeps clear of. Default: all. */
  avoids?: number;
  /** Kinematic: the game moves it, with `setPosition` and `setVelocity`, and the others give way. */
  fixed?: boolean;
  /** If false, it waits at an off-mesh link until the game calls `finishLink`. Default true. */
  crossesLinks?: boolean;
}

/** By the numbers that `Crowd.states` gives. */
export const agentStates = [
  "idle", "planning", "moving", "arrived", "blocked", "steered", "fixed", "parked", "at_link", "crossing",
] as const;

export type AgentState = (typeof agentStates)[number];

export interface AgentStatus {
  position: Vec3;
  velocity: VecXZ;
  state: AgentState;
  /** Its target is unreachable, and its path goes as near as it can. */
  partial: boolean;
  /** While it is `at_link` or `crossing`. */
  link: Id | null;
  linkEnd: Vec3;
}

const eventKinds = [
  "partial_path", "blocked", "arrived", "link", "displaced", "parked", "target_displaced", "target_lost",
] as const;

export type CrowdEventKind = (typeof eventKinds)[number];

/** An id is the agent's generation times this, plus its index. */
const indexLimit = 2 ** 22;

/** Bitwise operators give signed numbers, so `~0` is a mask too. */
const mask = {
  width: 1,
  put(to: Arguments, value: unknown, name: string): void {
    if (value === undefined) to.absent(1);
    else to.put(checkWhole(value, name, -(2 ** 31), 2 ** 32 - 1) >>> 0);
  },
};
const crowdSettings = record<CrowdSettings>({ capacity: unsigned, maxRadius: number, planBudget: budget, reach });
const agentSettings = record<AgentSettings>({
  radius: number, height: number, speed: number, acceleration: number, separation: number, arrivalRadius: number,
  filter: whole, priority: whole, layers: mask, avoids: mask, fixed: bool, crossesLinks: bool,
});

const takeAgent = (from: Results): AgentId => from.small() + from.number() * indexLimit;

const newStatus = (): AgentStatus => ({
  position: newVec3(), velocity: newVecXZ(), state: "idle", partial: false, link: null, linkEnd: newVec3(),
});

/**
 * Path following with local avoidance: agents that walk on one mesh and never into each other. Its lists have one item
 * an agent, by rising index.
 */
export class Crowd extends Resource {
  constructor(mesh: NavMesh, settings?: CrowdSettings) {
    const to = args().object(mesh, NavMesh, "mesh").field(crowdSettings, settings, "settings");
    super(new Made(to.call("crowd_create")), "crowd", mesh);
  }

  /** Below the crowd's capacity. A new agent takes the lowest that is free. */
  static indexOf(agent: AgentId): number {
    return agent % indexLimit;
  }

  get size(): number {
    return this.args().call("crowd_size").small();
  }

  /** Throws `off_map` when no ground is in reach, and `over_limit` when the crowd is full. */
  add(position: Vec3Like, settings?: AgentSettings): AgentId {
    const to = this.args().vec3(position, "position").field(agentSettings, settings, "settings");
    return takeAgent(to.call("crowd_add"));
  }

  remove(agent: AgentId): void {
    this.#about(agent).call("crowd_remove");
  }

  /** Sets its destination. Cheap enough to call every frame for a target that moves. */
  setTarget(agent: AgentId, target: Vec3Like): void {
    this.#about(agent).vec3(target, "target").call("crowd_set_target");
  }

  /** Makes it idle, whether it had a target or a velocity. */
  clearTarget(agent: AgentId): void {
    this.#about(agent).call("crowd_clear_target");
  }

  /** Steers it, within its speed, in place of any target. For a fixed agent, says how it is moving. */
  setVelocity(agent: AgentId, velocity: VecXZLike): void {
    this.#about(agent).vecXZ(velocity, "velocity").call("crowd_set_velocity");
  }

  setSpeed(agent: AgentId, speed: number): void {
    this.#about(agent).number(speed, "speed").call("crowd_set_speed");
  }

  /** Those that are left out stay as they are. */
  setSettings(agent: AgentId, settings: AgentSettings): void {
    this.#about(agent).field(agentSettings, settings, "settings").call("crowd_set_settings");
  }

  /** Corrects its position, as from animation: it slides there along the ground and keeps its path. */
  setPosition(agent: AgentId, position: Vec3Like): void {
    this.#about(agent).vec3(position, "position").call("crowd_set_position");
  }

  /** Warps it to the nearest walkable point, at rest. It keeps its target. */
  teleport(agent: AgentId, position: Vec3Like): void {
    this.#about(agent).vec3(position, "position").call("crowd_teleport");
  }

  /** Puts one that is `at_link` at the link's end. */
  finishLink(agent: AgentId): void {
    this.#about(agent).call("crowd_finish_link");
  }

  /** Moves everyone on by `dt` seconds. */
  step(dt: number): void {
    this.args().number(dt, "dt").call("crowd_step");
  }

  /** Visits what happened in the last step. The visitor may give orders. */
  forEachEvent(visit: (agent: AgentId, kind: CrowdEventKind) => void): void {
    checkFunction(visit, "visit");
    for (let index = 0; ; ++index) {
      const from = this.args().put(index).call("crowd_event");
      if (!from.bool()) return;
      visit(takeAgent(from), eventKinds[from.small()]);
    }
  }

  status(agent: AgentId, out: AgentStatus = newStatus()): AgentStatus {
    const from = this.#about(agent).call("crowd_status");
    from.vec3(out.position);
    from.vecXZ(out.velocity);
    out.state = agentStates[from.small()];
    out.partial = from.bool();
    out.link = from.link();
    from.vec3(out.linkEnd);
    return out;
  }

  settings(agent: AgentId): Required<AgentSettings> {
    const from = this.#about(agent).call("crowd_settings");
    const next = (): number => from.number();
    return {
      radius: next(), height: next(), speed: next(), acceleration: next(), separation: next(), arrivalRadius: next(),
      filter: next(), priority: next(), layers: next(), avoids: next(), fixed: from.bool(), crossesLinks: from.bool(),
    };
  }

  /** Replaces `route` with the corners that it still has to pass. */
  route(agent: AgentId, route: Route): void {
    this.#about(agent).object(route, Route, "route").call("crowd_route");
  }

  agents(out?: Float64Array): Float64Array {
    const from = this.args().call("crowd_agents");
    const count = from.small();
    const ids = roomFor(count, out, Float64Array);
    for (let i = 0; i < count; ++i) ids[i] = takeAgent(from);
    return ids;
  }

  /** x, y and z of each. */
  positions(): Float64Array;
  positions<T extends Floats>(out: T): T;
  positions(out?: Floats): Floats {
    return this.args().call("crowd_positions").numbers<Floats>(3, out, Float64Array);
  }

  /** x and z of each. */
  velocities(): Float64Array;
  velocities<T extends Floats>(out: T): T;
  velocities(out?: Floats): Floats {
    return this.args().call("crowd_velocities").numbers<Floats>(2, out, Float64Array);
  }

  /** As indices into `agentStates`. */
  states(out?: Uint8Array): Uint8Array {
    return this.args().call("crowd_states").numbers(1, out, Uint8Array);
  }

  /** The whole state, planning under way included. */
  snapshot(): Uint8Array<ArrayBuffer> {
    return this.args().call("crowd_snapshot").raw(Uint8Array);
  }

  restore(snapshot: Bytes): void {
    this.args().field(bytes, snapshot, "snapshot").call("crowd_restore");
  }

  /** Of the state. The same in native Wend. */
  hash(): bigint {
    return BigInt(this.args().call("crowd_hash").id());
  }

  #about(agent: AgentId): Arguments {
    const id = checkWhole(agent, "agent", 0, Number.MAX_SAFE_INTEGER);
    return this.args().put(id % indexLimit).put(Math.floor(id / indexLimit));
  }
}

const crowdList = required(listOf({ width: 1, put: (to, value, name) => to.object(value, Crowd, name) }));

/** Steps up to 64 crowds as one, so that their agents avoid each other. It is for walkers of several sizes. */
export function stepTogether(crowds: readonly Crowd[], dt: number): void {
  args().field(crowdList, crowds, "crowds").number(dt, "dt").call("crowd_step_together");
}
