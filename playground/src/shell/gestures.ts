import { attempt } from "./notices";

/** Points and distances are in pixels of the canvas. */
export interface Gestures {
  /** Whether a drag with the first button paints. Otherwise it pans, and only a click does. */
  paints(): boolean;
  stroke(from: DOMPoint, to: DOMPoint): void;
  hover(at: DOMPoint | undefined): void;
  pan(dx: number, dy: number): void;
  zoom(factor: number, at: DOMPoint): void;
}

/** Pixels that a pointer may wander and still click. */
export const clickSlop = 5;
const keyPans: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [16, 0],
  ArrowRight: [-16, 0],
  ArrowUp: [0, 16],
  ArrowDown: [0, -16],
};
export const keyZooms: Partial<Record<string, number>> = { "+": 1.25, "=": 1.25, "-": 0.8 };

const pointOf = (event: MouseEvent): DOMPoint => new DOMPoint(event.offsetX, event.offsetY);
const gap = (a: DOMPoint, b: DOMPoint): number => Math.hypot(a.x - b.x, a.y - b.y);

function watchPointers(canvas: HTMLCanvasElement, gestures: Gestures): void {
  const held = new Map<number, DOMPoint>();
  let mode: "click" | "paint" | "pan" = "pan";
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, pointOf(event));
    mode = event.button === 0 && held.size === 1 ? "click" : "pan";
  });
  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [held.get(event.pointerId), pointOf(event)];
    if (from && (mode !== "click" || gap(from, to) > clickSlop)) {
      if (mode === "click") mode = gestures.paints() ? "paint" : "pan";
      const other = [...held.values()].find((point) => point !== from);
      if (mode === "paint") gestures.stroke(from, to);
      else gestures.pan((to.x - from.x) / held.size, (to.y - from.y) / held.size);
      if (other) gestures.zoom((gap(to, other) + 1) / (gap(from, other) + 1), other);
      held.set(event.pointerId, to);
    }
    gestures.hover(to);
  });
  canvas.addEventListener("pointerup", (event) => {
    const at = held.get(event.pointerId);
    held.delete(event.pointerId);
    if (!at || mode !== "click") return;
    attempt(() => {
      gestures.stroke(at, at);
    });
  });
  canvas.addEventListener("pointercancel", (event) => held.delete(event.pointerId));
  canvas.addEventListener("pointerleave", () => {
    gestures.hover(undefined);
  });
}

function watchKeys(canvas: HTMLCanvasElement, gestures: Gestures): void {
  canvas.addEventListener("keydown", (event) => {
    const [pan, zoom] = [keyPans[event.key], keyZooms[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey || !(pan ?? zoom ?? event.key === "Enter")) return;
    event.preventDefault();
    const middle = new DOMPoint(canvas.clientWidth / 2, canvas.clientHeight / 2);
    if (pan) gestures.pan(...pan);
    else if (zoom) gestures.zoom(zoom, middle);
    else gestures.stroke(middle, middle);
    gestures.hover(middle);
  });
}

/** Turns the mouse, fingers and keys into gestures on a flat view. */
export function watchGestures(canvas: HTMLCanvasElement, gestures: Gestures): void {
  watchPointers(canvas, gestures);
  watchKeys(canvas, gestures);
  canvas.addEventListener("contextmenu", (event) => {
    event.preventDefault();
  });
  const wheel = (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    gestures.zoom(2 ** Math.max(-1, Math.min(1, -pixels / 400)), pointOf(event));
  };
  canvas.addEventListener("wheel", wheel, { passive: false });
}
