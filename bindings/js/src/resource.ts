/// <reference lib="esnext.disposable" preserve="true" />
import { WendError, wrong } from "./errors.js";
import { args, type Arguments, type Results } from "./frame.js";
import { type Callback, callbacks } from "./module.js";

let lastCallback = 0;

/** @internal Gives the id by which the module calls it, until that is deleted from `callbacks`. */
export function register(callback: Callback): number {
  callbacks.set(++lastCallback, callback);
  return lastCallback;
}

/** @internal What a call has just made, for a constructor to take. */
export class Made {
  readonly address: number;

  constructor(from: Results) {
    this.address = from.number();
  }
}

/** Something that lives in WebAssembly's memory, where no garbage collector looks. Dispose of it when done. */
export abstract class Resource {
  /** In units of 8 bytes, which keeps it a small integer; 0 once it is disposed of. */
  #place: number;
  readonly #kind: string;
  readonly #map: Resource | undefined;
  #readers: Set<Resource> | undefined;
  #callback = 0;

  /** @internal `kind` starts the name of the export that frees it. It reads `map`, and ends with that. */
  constructor(made: Made, kind: string, map?: Resource) {
    this.#place = made.address >>> 3;
    this.#kind = kind;
    this.#map = map;
    if (map) (map.#readers ??= new Set()).add(this);
  }

  get disposed(): boolean {
    return this.#place === 0;
  }

  /** Frees it, and the queries and crowds that were made on it. Using any of them afterwards throws `stale`. */
  dispose(): void {
    if (this.disposed) return;
    for (const reader of this.#readers ?? []) reader.dispose();
    this.args().call(`${this.#kind}_dispose`);
    this.#place = 0;
    if (this.#map) this.#map.#readers?.delete(this);
    callbacks.delete(this.#callback);
  }

  /** For `using`, where the engine has it. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal Keeps a registered callback for as long as it lives. */
  protected keep(callback: number): this {
    this.#callback = callback;
    return this;
  }

  /** @internal */
  putIn<T extends Arguments>(to: T): T {
    if (this.disposed) {
      const what = this.#map?.disposed ? `'s ${this.#map.constructor.name}` : "";
      throw new WendError("stale", `this ${this.constructor.name}${what} has been disposed of`);
    }
    return to.put(this.#place * 8);
  }

  /** @internal Starts a call whose first argument it is. */
  protected args(): Arguments {
    return this.putIn(args());
  }
}

/** @internal */
export function checkFunction(value: unknown, name: string): void {
  if (typeof value !== "function") throw wrong(name, "a function", value);
}
