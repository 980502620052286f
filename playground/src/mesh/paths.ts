import { Group } from "three";
import { type MeshQuery, metrics, Route, type Vec3 } from "wendnav";

import { pin, place, Trail } from "../scenery/objects";
import { block, write } from "../shell/dom";
import { duration, whole } from "../shell/text";

/** The best of a few tries. A browser's clock is coarse, so each repeats the search for a millisecond or more. */
function secondsFor(search: () => unknown): number {
  const deadline = performance.now() + 30;
  let best = Infinity;
  for (let tries = 0; tries < 6 && performance.now() < deadline; tries++) {
    const started = performance.now();
    let runs = 0;
    for (; runs === 0 || performance.now() - started < 1; runs++) search();
    best = Math.min(best, (performance.now() - started) / 1000 / runs);
  }
  return best;
}

const spelled = ({ x, y, z }: Vec3): string => `(${[x, y, z].map((part) => part.toFixed(1)).join(", ")})`;

/** A start and a goal, with the ordinary path between them beside the exact one. */
export class Paths extends Group {
  start: Vec3 | undefined;
  goal: Vec3 | undefined;

  /** In plan, which is what an exact path is shortest in. */
  readonly #route = new Route(metrics.plan());
  readonly #trails = { ordinary: new Trail(0xffd23f, 7, 2, 0.3), exact: new Trail(0xf0256f, 3, 4, 0.3) };
  readonly #pins = { start: pin(0xffffff), goal: pin(0xf0256f) };

  constructor() {
    super();
    this.add(...Object.values(this.#trails), ...Object.values(this.#pins));
  }

  /** Clicks set the start and the goal by turns. */
  click(point: Vec3): void {
    if (this.start && !this.goal) this.goal = point;
    else [this.start, this.goal] = [point, undefined];
  }

  /** Searches again. `span` is the size of the level. */
  refresh(query: MeshQuery, span: number): void {
    const { start, goal } = this;
    const pinSize = Math.min(span / 30, 6);
    place(this.#pins.start, start, pinSize);
    place(this.#pins.goal, goal, pinSize);
    block("paths").hidden = !start || !goal;
    for (const kind of ["ordinary", "exact"] as const) {
      this.#trails[kind].show(start && goal ? this.#search(query, start, goal, kind) : [], 0.3);
    }
    if (start && goal) write("trip", `${spelled(start)} to ${spelled(goal)}`);
  }

  #search(query: MeshQuery, start: Vec3, goal: Vec3, kind: "ordinary" | "exact"): Vec3[] {
    const [route, exact] = [this.#route, kind === "exact"];
    const status = query.findPath(start, goal, route, { exact, followGround: true });
    const points = route.points();
    const proof = exact && status === "complete" && !route.exact ? ", unproven" : "";
    write(`${kind}-status`, status.replace("_", " ") + proof);
    write(`${kind}-length`, points.length > 0 ? `${route.length.toFixed(2)} m` : "–");
    write(`${kind}-nodes`, whole(query.expanded));
    write(`${kind}-time`, duration(secondsFor(() => query.findPath(start, goal, route, { exact }))));
    return points;
  }
}
