import { Vector3 } from "three";
import { angleDelta, damp, dampAngle, Follower, type Guidance, type Route } from "wendnav";

/** Radians about y from +z. */
const headingOf = ({ aim, place }: Guidance): number => Math.atan2(aim.x - place.x, aim.z - place.z);

/** Rides the line of a route, slowing for bends and for the end. */
export class Cart {
  readonly position = new Vector3();
  readonly velocity = new Vector3();
  heading = 0;
  /** Radians, nose down. */
  pitch = 0;
  #speed = 0;
  readonly #follower = new Follower({ lookahead: 4 });
  readonly guidance = this.#follower.advance(0);

  get driving(): boolean {
    return this.guidance.state === "following";
  }

  setOff(route: Route): void {
    this.#follower.follow(route);
    this.#follower.advance(0, this.guidance);
    this.position.copy(this.guidance.place);
    this.heading = headingOf(this.guidance);
    this.#speed = this.pitch = 0;
  }

  stop(): void {
    this.#follower.clear();
    this.#follower.advance(0, this.guidance);
  }

  drive(topSpeed: number, seconds: number): void {
    this.velocity.set(0, 0, 0);
    if (!this.driving || seconds === 0) return;
    const { guidance } = this;
    const wanted = headingOf(guidance);
    const forBend = topSpeed / (1 + 2 * Math.abs(angleDelta(this.heading, wanted)));
    const slope = new Vector3().subVectors(guidance.aim, guidance.place).normalize().y;
    this.#speed = damp(this.#speed, Math.min(forBend, 2 + 1.5 * guidance.remaining), 3, seconds);
    this.heading = dampAngle(this.heading, wanted, 3 + this.#speed / 2, seconds);
    this.pitch = damp(this.pitch, -Math.asin(slope), 6, seconds);
    this.#follower.advance(this.#speed * seconds, guidance);
    this.velocity.subVectors(guidance.place, this.position).divideScalar(seconds);
    this.position.copy(guidance.place);
  }
}
