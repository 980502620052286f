/** Seconds. A slower frame than this slows the scene down. */
const longestFrame = 0.25;

/** Draws a canvas when asked, and goes on for as long as `draw` says that something is moving. */
export class Frames {
  #requested = false;
  #last: number | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly draw: (seconds: number) => boolean,
    resize: (width: number, height: number) => void,
  ) {
    new ResizeObserver(() => {
      if (!this.#visible) return;
      resize(canvas.clientWidth, canvas.clientHeight);
      this.request();
    }).observe(canvas);
  }

  request(): void {
    if (this.#requested) return;
    this.#requested = true;
    requestAnimationFrame((now) => {
      this.#frame(now);
    });
  }

  get #visible(): boolean {
    return this.canvas.clientWidth > 0 && this.canvas.clientHeight > 0;
  }

  #frame(now: number): void {
    const seconds = Math.min((now - (this.#last ?? now)) / 1000, longestFrame);
    this.#requested = false;
    this.#last = undefined;
    if (!this.#visible || !this.draw(seconds)) return;
    this.#last = now;
    this.request();
  }
}

export const pixelRatio = (): number => Math.min(devicePixelRatio, 2);

export const prefersStillness = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;
