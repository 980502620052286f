// Smoothing that gives the same motion at any frame rate. `dt` is in seconds; `lambda` and `rate` are per second.
import { args, type Arguments, newVec3 } from "./frame.js";
import type { Vec3, Vec3Like } from "./types.js";

const between = (a: number, b: number): Arguments => args().number(a, "a").number(b, "b");

/** Moves `a` towards `b`, leaving exp(-lambda dt) of the gap. */
export function damp(a: number, b: number, lambda: number, dt: number): number {
  return between(a, b).number(lambda, "lambda").number(dt, "dt").peek("damp").number();
}

/** The same for a target that has moved at `velocity` all through the frame, and arrives at `b` now. */
export function dampTracking(a: number, b: number, velocity: number, lambda: number, dt: number): number {
  const to = between(a, b).number(velocity, "velocity").number(lambda, "lambda").number(dt, "dt");
  return to.peek("damp_tracking").number();
}

/** For radians, along the shorter arc. */
export function dampAngle(a: number, b: number, lambda: number, dt: number): number {
  return between(a, b).number(lambda, "lambda").number(dt, "dt").peek("damp_angle").number();
}

/** Into (-pi, pi]. */
export function wrapAngle(angle: number): number {
  return args().number(angle, "angle").peek("wrap_angle").number();
}

/** The shorter turn from `a` to `b`. */
export function angleDelta(a: number, b: number): number {
  return between(a, b).peek("angle_delta").number();
}

/** Along the shorter arc. */
export function lerpAngle(a: number, b: number, t: number): number {
  return between(a, b).number(t, "t").peek("lerp_angle").number();
}

/** The point `step` metres from `from` on the line to `to`, or `to` itself if that is no farther. */
export function moveTowards(from: Vec3Like, to: Vec3Like, step: number, out: Vec3 = newVec3()): Vec3 {
  return args().vec3(from, "from").vec3(to, "to").number(step, "step").peek("move_towards").vec3(out);
}

/** A critically damped spring, solved exactly. From rest, nine tenths of a gap close in 3.9 / `rate` seconds. */
export class Spring {
  constructor(
    public value = 0,
    public velocity = 0,
  ) {}

  /** Follows a target that has moved at `targetVelocity` and arrives at `target` now. Gives the new value. */
  step(target: number, targetVelocity: number, rate: number, dt: number): number {
    return this.#step("spring_step", target, targetVelocity, rate, dt);
  }

  /** The same for radians, along the shorter arc. */
  stepAngle(target: number, targetVelocity: number, rate: number, dt: number): number {
    return this.#step("spring_step_angle", target, targetVelocity, rate, dt);
  }

  #step(name: string, target: number, targetVelocity: number, rate: number, dt: number): number {
    const to = args().number(this.value, "value").number(this.velocity, "velocity").number(target, "target");
    const from = to.number(targetVelocity, "targetVelocity").number(rate, "rate").number(dt, "dt").peek(name);
    this.value = from.number();
    this.velocity = from.number();
    return this.value;
  }
}

/** A `Spring` on each axis. */
export class Spring3 {
  readonly value: Vec3 = newVec3();
  readonly velocity: Vec3 = newVec3();

  constructor(value: Vec3Like = [0, 0, 0], velocity?: Vec3Like) {
    this.reset(value, velocity);
  }

  reset(value: Vec3Like, velocity: Vec3Like = [0, 0, 0]): void {
    const from = args().vec3(value, "value").vec3(velocity, "velocity").peek("spring3_create");
    from.vec3(this.value);
    from.vec3(this.velocity);
  }

  /** Gives its own `value`. */
  step(target: Vec3Like, targetVelocity: Vec3Like, rate: number, dt: number): Vec3 {
    const to = args().vec3(this.value, "value").vec3(this.velocity, "velocity").vec3(target, "target");
    const from = to.vec3(targetVelocity, "targetVelocity").number(rate, "rate").number(dt, "dt").peek("spring3_step");
    from.vec3(this.value);
    from.vec3(this.velocity);
    return this.value;
  }
}
