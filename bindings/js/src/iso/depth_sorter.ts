import { doubles, required } from "../fields.js";
import { args } from "../frame.js";
import { checkFunction, Made, Resource } from "../resource.js";
import { Camera } from "./camera.js";
import { putFootprint, tileSize, type TileSize } from "./projection.js";

const boxList = required(doubles);

/** Puts boxes in the order to paint them. Each frame: `clear`, `add` everything, `sort`. */
export class DepthSorter extends Resource {
  #count = 0;

  constructor(tile?: TileSize) {
    super(new Made(args().field(tileSize, tile, "tile").call("sorter_create")), "sorter");
  }

  /** A box from (gx, gy), `w` tiles along gx and `d` along gy, that rises `heightPx` from `basePx`. Gives its index. */
  add(gx: number, gy: number, w: number, d: number, heightPx: number, basePx = 0): number {
    const to = putFootprint(this.args(), gx, gy, w, d);
    return to.number(heightPx, "heightPx").number(basePx, "basePx").call("sorter_add").small();
  }

  /** A box that reaches `radius` tiles each way from (gx, gy). */
  addPoint(gx: number, gy: number, heightPx: number, radius = 0.15, basePx = 0): number {
    const to = this.args().number(gx, "gx").number(gy, "gy").number(heightPx, "heightPx");
    return to.number(radius, "radius").number(basePx, "basePx").call("sorter_add_point").small();
  }

  /** All or none, each as the six numbers that `add` takes. It is quicker for many. */
  addBoxes(boxes: ArrayLike<number>): void {
    this.args().field(boxList, boxes, "boxes").call("sorter_add_boxes");
  }

  clear(): void {
    this.args().call("sorter_clear");
  }

  /** Orders them, leaving out any that the camera does not see. Gives how many are in the order. */
  sort(camera?: Camera): number {
    const to = this.args();
    const from = camera ? to.object(camera, Camera, "camera").call("sorter_sort_visible") : to.call("sorter_sort");
    return (this.#count = from.small());
  }

  /** Their indices, back to front. */
  sorted(out?: Uint32Array): Uint32Array {
    return this.args().call("sorter_sorted").numbers(1, out, Uint32Array);
  }

  /** The index at a place in the order. */
  indexAt(place: number): number {
    return this.args().unsigned(place, "place").call("sorter_index_at").small();
  }

  /** Goes from front to back, and gives the first index that `accepts`, or null. */
  pickSorted(accepts: (index: number) => boolean): number | null {
    checkFunction(accepts, "accepts");
    for (let place = this.#count - 1; place >= 0; --place) {
      const index = this.indexAt(place);
      if (accepts(index)) return index;
    }
    return null;
  }
}
