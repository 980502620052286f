import { Vector3 } from "three";
import { Spring, Spring3 } from "wendnav";

import type { Cart } from "./cart";

/** Metres from the cart to the camera's seat, and to the point that it looks at. */
const setback = 26;
const height = 12;
const lookAhead = 6;
const still = new Vector3();

/** A camera on springs: one swings it round behind the cart, and two carry its eye and its aim. */
export class Chase {
  readonly #yaw = new Spring();
  readonly #eye = new Spring3();
  readonly #aim = new Spring3();
  /** The view of the map to go back to, while it is away from that. */
  #home: { eye: Vector3; aim: Vector3 } | undefined;

  /** It moves these two. */
  constructor(
    private readonly eye: Vector3,
    private readonly aim: Vector3,
  ) {}

  get away(): boolean {
    return this.#home !== undefined;
  }

  follow(cart: Cart, rate: number, seconds: number): void {
    if (!this.#home) {
      this.#home = { eye: this.eye.clone(), aim: this.aim.clone() };
      this.#eye.reset(this.eye);
      this.#aim.reset(this.aim);
      Object.assign(this.#yaw, { value: cart.heading, velocity: 0 });
    }
    const yaw = this.#yaw.stepAngle(cart.heading, 0, rate, seconds);
    const ahead = new Vector3(Math.sin(yaw), 0, Math.cos(yaw));
    const seat = cart.position.clone().addScaledVector(ahead, -setback).setY(cart.position.y + height);
    // Told the cart's velocity, the springs do not fall behind at speed.
    this.eye.copy(this.#eye.step(seat, cart.velocity, rate, seconds));
    this.aim.copy(this.#aim.step(ahead.multiplyScalar(lookAhead).add(cart.position), cart.velocity, 2 * rate, seconds));
  }

  goHome(seconds: number): void {
    const home = this.#home;
    if (!home) return;
    this.eye.copy(this.#eye.step(home.eye, still, 4, seconds));
    this.aim.copy(this.#aim.step(home.aim, still, 4, seconds));
    if (this.eye.distanceTo(home.eye) > 0.003 * home.eye.distanceTo(home.aim)) return;
    this.eye.copy(home.eye);
    this.aim.copy(home.aim);
    this.#home = undefined;
  }
}
