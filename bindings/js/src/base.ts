import { args, type Arguments, type Results } from "./frame.js";
import type { Id } from "./types.js";

/** Such as "1.2.0". */
export function version(): string {
  return args().peek("version").text();
}

/** Bytes in use in WebAssembly's memory. If they keep rising, something is not being disposed of. */
export function memoryInUse(): number {
  return args().peek("memory_in_use").number();
}

/** These give the same bits everywhere, which `Math`'s do not. */
export const maths = {
  sin: (angle: number): number => args().number(angle, "angle").peek("sin").number(),
  cos: (angle: number): number => args().number(angle, "angle").peek("cos").number(),
  atan2: (y: number, x: number): number => args().number(y, "y").number(x, "x").peek("atan2").number(),
  exp: (power: number): number => args().number(power, "power").peek("exp").number(),
  log: (value: number): number => args().number(value, "value").peek("log").number(),
} as const;

/** A seeded generator, which gives the numbers that C++'s does. */
export class Random {
  /** The upper and lower halves. */
  readonly #state = new Uint32Array(2);

  constructor(seed: Id) {
    this.takeState(args().id(seed, "seed").peek("random_create"));
  }

  /** As a seed, it goes on from here. */
  get state(): bigint {
    return (BigInt(this.#state[0]) << 32n) | BigInt(this.#state[1]);
  }

  /** Uniform in [0, 1). */
  unit(): number {
    return this.takeState(this.putState(args()).peek("random_unit")).number();
  }

  between(low: number, high: number): number {
    const to = this.putState(args()).number(low, "low").number(high, "high");
    return this.takeState(to.peek("random_between")).number();
  }

  /** A whole number in [0, count). */
  below(count: number): number {
    return this.takeState(this.putState(args()).unsigned(count, "count").peek("random_below")).number();
  }

  /** @internal */
  putState(to: Arguments): Arguments {
    return to.put(this.#state[0]).put(this.#state[1]);
  }

  /** @internal */
  takeState(from: Results): Results {
    this.#state[0] = from.number();
    this.#state[1] = from.number();
    return from;
  }
}
