import type { Intersection, Object3D } from "three";
import { MeshQuery, NavMesh, Random, type Vec3, type Vec3Like } from "wendnav";

import type { Level } from "../files/level";
import { button, chosen, countIn, write } from "../shell/dom";
import { on } from "../shell/notices";
import { counted, whole } from "../shell/text";
import { type ObstacleKind, Obstacles } from "./obstacles";
import { Paths } from "./paths";
import { randomTrip } from "./trips";
import { MeshView } from "./view";
import { maxWalkers, Walkers } from "./walkers";

/** Tight enough up and down that a click stays on its storey. */
const clickReach = { across: 2, vertical: 1 };

/** The mesh that is shown, and all that the user does on it. */
export class World {
  #mesh = new NavMesh();
  #query = new MeshQuery(this.#mesh);
  readonly #view = new MeshView();
  readonly #paths = new Paths();
  readonly #obstacles = new Obstacles();
  readonly #walkers = new Walkers();
  readonly #random = new Random(1);

  constructor() {
    this.#view.scene.add(this.#paths, this.#obstacles, this.#walkers);
    this.#view.animate = (seconds) => this.#walkers.step(seconds);
    this.#view.onClick = this.#click;
    on("mesh-tools", "change", this.#prompt);
    on("release", "click", this.#release);
    on("random-path", "click", () => {
      this.#setTrip(this.#randomTrip());
    });
    on("clear-crowd", "click", () => {
      this.#walkers.dismiss();
      this.#view.redraw();
    });
    on("clear-obstacles", "click", () => {
      this.#obstacles.lift(this.#mesh, ...this.#obstacles.children);
      this.#meshChanged();
    });
  }

  /** Starts afresh on another level. It takes over the mesh. */
  enter(mesh: NavMesh, level: Level | undefined, trip?: readonly Vec3Like[]): void {
    this.#obstacles.forget();
    this.#paths.start = this.#paths.goal = undefined;
    this.rebake(mesh, level);
    this.#view.lookAtAll();
    const ends = trip?.flatMap((end) => this.#query.nearest(end) ?? []);
    this.#setTrip(ends?.length === 2 ? ends : this.#randomTrip());
  }

  get obstacleCount(): number {
    return this.#obstacles.children.length;
  }

  /** Changes to another bake of the same level, keeping the view, the path and the obstacles. */
  rebake(mesh: NavMesh, level: Level | undefined): void {
    this.#walkers.dismiss();
    this.#mesh.dispose();
    this.#mesh = mesh;
    this.#query = new MeshQuery(mesh);
    this.#obstacles.moveTo(mesh);
    this.#view.showLevel(level, mesh);
    this.#meshChanged();
  }

  #randomTrip(): Vec3[] {
    return randomTrip(this.#query, this.#view.overlay, this.#view.span, this.#random);
  }

  #setTrip(ends: Vec3[]): void {
    [this.#paths.start, this.#paths.goal] = [ends.at(0), ends.at(1)];
    this.#tripChanged();
  }

  #tripChanged(): void {
    this.#paths.refresh(this.#query, this.#view.span);
    this.#walkers.sendTo(this.#paths.goal && this.#query.nearest(this.#paths.goal));
    this.#prompt();
    this.#view.redraw();
  }

  #meshChanged(): void {
    const mesh = this.#mesh;
    write("polygons", whole(mesh.polygonCount));
    const obstacles = this.obstacleCount;
    const facts = [`${whole(mesh.walkableArea())} m²`, counted(mesh.islandCount, "island")];
    if (obstacles > 0) facts.push(counted(obstacles, "obstacle"));
    write("mesh-facts", facts.join(" · "));
    button("clear-obstacles").hidden = obstacles === 0;
    this.#view.showMesh(mesh);
    this.#tripChanged();
  }

  readonly #prompt = (): void => {
    const tool = chosen("mesh-tool");
    const next = this.#paths.start && !this.#paths.goal ? "Now click a goal." : "Click a start, then a goal.";
    write("mesh-prompt", tool === "path" ? next : `Click to drop a ${tool}, or on one to remove it.`);
  };

  readonly #click = (cast: (objects: Object3D[]) => Intersection[]): void => {
    const tool = chosen("mesh-tool");
    const removable = tool === "path" ? [] : this.#obstacles.children;
    const hits = cast([...this.#view.surfaces, ...removable]).filter((hit) => this.#view.isShown(hit));
    // A click goes through a treetop or a roof, to the first thing that it can act on.
    for (const { object, point } of hits) {
      if (removable.includes(object)) {
        this.#obstacles.lift(this.#mesh, object);
        this.#meshChanged();
        return;
      }
      const ground = this.#query.nearest(point, { reach: clickReach });
      if (!ground) continue;
      if (tool === "path") {
        this.#paths.click(ground);
        this.#tripChanged();
      } else {
        this.#obstacles.drop(this.#mesh, tool as ObstacleKind, ground, this.#random.between(0, Math.PI));
        this.#meshChanged();
      }
      return;
    }
    write("mesh-prompt", "There is no navmesh there.");
  };

  readonly #release = (): void => {
    const count = countIn("crowd-size", 1, maxWalkers);
    const [start, goal] = [this.#paths.start, this.#paths.goal].map((end) => end && this.#query.nearest(end));
    if (!start || !goal) throw new Error("A crowd walks from the start to the goal. Click both on the navmesh first.");
    this.#walkers.release(this.#mesh, this.#query, start, goal, count);
    this.#view.redraw();
  };
}
