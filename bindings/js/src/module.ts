// Loading wend.wasm, and the calls that it makes back.
import { WendError } from "./errors.js";

/** @internal Takes the address of its arguments, and gives that of its results, or 0 when it is refused. */
export type Export = (first: number, size?: number) => number;

/** @internal */
export type Callback = (a: number, b: number, c: number) => number;

// Views of the module's memory, which are replaced whenever it grows.
/** @internal */
export let heapBytes = new Uint8Array();
/** @internal */
export let heap = new Float64Array();

/** @internal */
export const wasm = {
  exports: {} as Record<string, Export>,
  /** Why no call can be made, if none can. */
  unusable: "await init() before using Wend" as string | undefined,
  /** Callbacks that are running. */
  depth: 0,
  /** What the first of them to fail threw. No exception may pass through the module. */
  thrown: undefined as { error: unknown } | undefined,
};

/** @internal By id. */
export const callbacks = new Map<number, Callback>();

let memory: WebAssembly.Memory;
let loading: Promise<void> | undefined;

function viewMemory(): void {
  heapBytes = new Uint8Array(memory.buffer);
  heap = new Float64Array(memory.buffer);
}

function callback(id: number, a: number, b: number, c: number): number {
  if (wasm.thrown) return NaN;
  ++wasm.depth;
  try {
    return callbacks.get(id)?.(a, b, c) ?? NaN;
  } catch (error) {
    wasm.thrown = { error };
    return NaN;
  } finally {
    --wasm.depth;
  }
}

/** @internal The call under way was cut short and cannot be undone, so no other may follow it. */
export function stopped(cause: unknown): WendError {
  const why = cause instanceof WendError ? cause.message : `Wend stopped: ${String(cause)}`;
  wasm.unusable ??= `${why}; it cannot be used again in this page or worker`;
  return new WendError("over_limit", wasm.unusable, { cause });
}

/** @internal */
export function outOfMemory(): never {
  throw new WendError("over_limit", "Wend ran out of memory, of which WebAssembly has 4 GB at most");
}

const notSupported = (): number => 52;

const imports = {
  wend: { callback, outOfMemory },
  env: { emscripten_notify_memory_growth: viewMemory },
  // The core writes only as it aborts.
  wasi_snapshot_preview1: {
    fd_write: notSupported,
    fd_seek: notSupported,
    fd_close: notSupported,
  },
};

/** wend.wasm, or where it is. */
export type WasmSource = URL | string | Response | BufferSource | WebAssembly.Module;

async function readFile(url: URL): Promise<BufferSource> {
  const name = "node:fs/promises"; // Bundlers must not look for it.
  const files = (await import(/* @vite-ignore */ /* webpackIgnore: true */ name)) as {
    readFile(url: URL): Promise<BufferSource>;
  };
  return files.readFile(url);
}

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (source instanceof URL && source.protocol === "file:") return compile(await readFile(source));
  if (source instanceof URL || typeof source === "string") return compile(await fetch(source));
  if (!("ok" in source)) return WebAssembly.compile(source);
  if (!source.ok) throw new Error(`${source.url} answered with status ${source.status}`);
  return compile(await source.arrayBuffer());
}

async function load(source: WasmSource): Promise<void> {
  try {
    const { exports } = await WebAssembly.instantiate(await compile(source), imports);
    memory = exports.memory as WebAssembly.Memory;
    wasm.exports = exports as Record<string, Export>;
    viewMemory();
    wasm.exports._initialize(0);
    wasm.exports.start(0);
    wasm.unusable = undefined;
  } catch (cause) {
    loading = undefined;
    const why = cause instanceof Error ? cause.message : String(cause);
    throw new WendError("file", `cannot load wend.wasm: ${why}`, { cause });
  }
}

/** Loads the WebAssembly, by default from beside this script. Await it once before any other call. */
export function init(source?: WasmSource): Promise<void> {
  return (loading ??= load(source ?? new URL("./wend.wasm", import.meta.url)));
}
