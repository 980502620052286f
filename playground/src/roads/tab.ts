import { Box3, type Intersection, type Object3D } from "three";
import { Graph, type GraphEdge, GraphQuery, Random, Route } from "wendnav";

import { pin, place, Trail } from "../scenery/objects";
import { block, button, chosen, element, numberIn, write } from "../shell/dom";
import { prefersStillness } from "../shell/frames";
import { on } from "../shell/notices";
import { Stage } from "../shell/stage";
import { counted, whole } from "../shell/text";
import { Cart } from "./cart";
import { Chase } from "./chase";
import { landscape, roadsAndVillages, wagon } from "./country";
import { makeNetwork, type Network } from "./network";

/** What a metre of dirt lane costs. */
const laneCost = 2;

function edgesOf({ nodes, roads }: Network): GraphEdge[] {
  return roads.flatMap((road) =>
    road.nodes.slice(1).map((to, i) => {
      const from = road.nodes[i];
      return { from, to, cost: nodes[from].distanceTo(nodes[to]) * (road.paved ? 1 : laneCost) };
    }),
  );
}

export class RoadsTab {
  readonly #stage = new Stage(element("roads-canvas", HTMLCanvasElement));
  readonly #network = makeNetwork();
  readonly #graph = new Graph(this.#network.nodes, edgesOf(this.#network));
  /** Only these can be clicked. They have the same numbers in both graphs. */
  readonly #junctions = new Graph(this.#network.nodes.slice(0, this.#network.junctions), []);
  readonly #query = new GraphQuery(this.#graph);
  readonly #route = new Route();
  readonly #random = new Random(2);
  readonly #cart = new Cart();
  readonly #chase = new Chase(this.#stage.camera.position, this.#stage.controls.target);
  readonly #land = landscape();
  readonly #wagon = wagon();
  readonly #trail = new Trail(0xf0256f, 5, 1);
  readonly #pins = { start: pin(0xffd23f), goal: pin(0xf0256f) };
  #start: number | undefined;
  #goal: number | undefined;

  constructor() {
    const stage = this.#stage;
    stage.scene.add(this.#land, roadsAndVillages(this.#network), this.#wagon, this.#trail);
    stage.scene.add(...Object.values(this.#pins));
    stage.frame(new Box3().setFromObject(this.#land));
    stage.animate = this.#animate;
    stage.onClick = this.#click;
    if (prefersStillness()) block("roads-cameras").querySelector<HTMLElement>('[value="map"]')?.click();
    on("roads-cameras", "change", stage.redraw);
    on("random-route", "click", () => {
      const count = this.#junctions.nodeCount;
      const start = this.#random.below(count);
      this.#choose(start, (start + 1 + this.#random.below(count - 1)) % count);
    });
    on("stop-cart", "click", () => {
      this.#cart.stop();
    });
    const sizes = [counted(this.#graph.nodeCount, "node"), counted(this.#graph.edgeCount, "edge")];
    write("network-facts", [...sizes, counted(this.#junctions.nodeCount, "junction")].join(" · "));
    this.#choose(undefined, undefined);
  }

  readonly #click = (cast: (objects: Object3D[]) => Intersection[]): void => {
    const hit = cast([this.#land]).at(0);
    const node = hit && this.#junctions.nearestNode(hit.point);
    if (typeof node !== "number") return;
    if (this.#start === undefined || this.#goal !== undefined) this.#choose(node, undefined);
    else if (node !== this.#start) this.#choose(this.#start, node);
  };

  #choose(start: number | undefined, goal: number | undefined): void {
    [this.#start, this.#goal] = [start, goal];
    const route = this.#route;
    route.clear();
    const found = start !== undefined && goal !== undefined && this.#query.findPath(start, goal, route) === "complete";
    if (found) this.#cart.setOff(route);
    else this.#cart.stop();
    this.#wagon.visible = found;
    this.#trail.show(route.points(), 0.45);
    write("route-length", found ? `${whole(route.length)} m` : "–");
    write("route-cost", found ? whole(route.cost) : "–");
    write("route-nodes", found ? whole(this.#query.expanded) : "–");
    const asked = start === undefined ? "Click two blue nodes." : `From node ${start}. Now click another.`;
    write("roads-prompt", found ? `From node ${start} to node ${goal}.` : asked);
    this.#stage.redraw();
  }

  readonly #animate = (seconds: number): boolean => {
    const [cart, chase, { camera, controls }] = [this.#cart, this.#chase, this.#stage];
    cart.drive(numberIn("cart-speed"), seconds);
    if (cart.driving && chosen("roads-camera") === "chase") chase.follow(cart, numberIn("spring-rate"), seconds);
    else chase.goHome(seconds);
    controls.enabled = !chase.away;
    camera.lookAt(controls.target);

    // Markers and the cart grow with distance, so that they can be seen on the whole map.
    const distance = camera.position.distanceTo(controls.target);
    for (const [marker, node] of [[this.#pins.start, this.#start], [this.#pins.goal, this.#goal]] as const) {
      place(marker, node === undefined ? undefined : this.#network.nodes[node], Math.max(3, distance / 30));
    }
    place(this.#wagon, this.#wagon.visible ? cart.position : undefined, Math.max(1, distance / 150));
    this.#wagon.rotation.set(cart.pitch, cart.heading, 0);
    this.#describe();
    return cart.driving || chase.away;
  };

  #describe(): void {
    const { driving, guidance, position } = this.#cart;
    const shown = this.#wagon.visible;
    button("stop-cart").hidden = !driving;
    write("cart-state", shown ? guidance.state.replace("no_route", "stopped") : "–");
    write("cart-remaining", driving ? `${whole(guidance.remaining)} m` : "–");
    write("camera-gap", shown ? `${whole(this.#stage.camera.position.distanceTo(position))} m` : "–");
  }
}
