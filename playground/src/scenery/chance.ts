import { ImprovedNoise } from "three/addons/math/ImprovedNoise.js";
import { Random } from "wendnav";

const perlin = new ImprovedNoise();

/** Smooth, between about -1 and 1, with features `size` across. */
export const noise = (x: number, z: number, size: number, seed = 0): number =>
  1.5 * perlin.noise(x / size + 100.3, seed + 0.5, z / size + 100.7);

export class Dice extends Random {
  chance(share: number): boolean {
    return this.unit() < share;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }
}
