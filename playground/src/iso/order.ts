import { iso, type Vec2 } from "wendnav";

import type { Folk, Townsman } from "./folk";
import type { Bounds, Structure, Town } from "./town";

export type Thing = { bounds: Bounds } & (Structure | { kind: "walker"; walker: Townsman } | { kind: "flag" });

/** Everything that stands on the ground, in the order to paint it. */
export class Order {
  readonly #sorter = new iso.DepthSorter();
  #things: Thing[] = [];

  constructor(
    private readonly town: Town,
    private readonly folk: Folk,
    private readonly camera: iso.Camera,
  ) {}

  /** What is in view, back to front. */
  sort(): Thing[] {
    const { structures, goal, heights } = this.town;
    const post = (gx: number, gy: number, radius: number, height: number): Bounds =>
      [gx - radius, gy - radius, 2 * radius, 2 * radius, height, heights.heightAt(gx, gy)];
    this.#things = [...structures, { kind: "flag", bounds: post(goal.x + 0.5, goal.y + 0.5, 0.05, 64) }];
    for (const walker of this.folk.all) {
      this.#things.push({ kind: "walker", walker, bounds: post(walker.at.x, walker.at.z, 0.11, 26) });
    }
    this.#sorter.clear();
    for (const { bounds } of this.#things) this.#sorter.add(...bounds);
    this.#sorter.sort(this.camera);
    return Array.from(this.#sorter.sorted(), (index) => this.#things[index]);
  }

  /** The front thing at a point of the screen, as of the last sort. */
  pick({ x, y }: Vec2): Thing | undefined {
    const index = this.#sorter.pickSorted((each) => this.camera.hitsBox(x, y, ...this.#things[each].bounds));
    return index === null ? undefined : this.#things[index];
  }
}
