import { asBytes } from "./fields.js";
import { newVecXZ, type Results } from "./frame.js";
import { type Callback, heapBytes } from "./module.js";
import { checkFunction } from "./resource.js";
import type { Bytes, VecXZ } from "./types.js";

/** The bytes of a `.wend` file, wherever a game keeps them. */
export interface MeshReader {
  /** Bytes in the whole file. */
  readonly size: number;
  /** Fills all of `out` from `offset` on before it returns, or throws. `out` must not be kept. */
  read(offset: number, out: Uint8Array): void;
}

export interface Residency {
  residentTiles: number;
  residentBytes: number;
  totalTiles: number;
  /** Held for the whole world, whichever tiles are in. */
  indexBytes: number;
}

/** What one round of streaming did. */
export interface TileChanges {
  loaded: number;
  evicted: number;
  /** Wanted and not yet tried, for lack of budget. */
  waiting: number;
  /** Tiles that are damaged or could not be read. Later rounds try them again. */
  faults: { tile: VecXZ; message: string }[];
}

/** @internal */
export function asReader(source: MeshReader | Bytes): MeshReader {
  if (typeof (source as Partial<MeshReader> | null | undefined)?.size === "number") return source as MeshReader;
  const file = asBytes(source, "source");
  return {
    size: file.length,
    read(offset, out) {
      out.set(file.subarray(offset, offset + out.length));
    },
  };
}

/** @internal A failed read is a tile's fault, not an exception, so the module asks for its cause with offset -1. */
export function readerCallback(reader: MeshReader): Callback {
  checkFunction((reader as { read: unknown }).read, "source.read");
  let cause = "";
  return (offset, address, size) => {
    const out = heapBytes.subarray(address, address + size);
    if (offset < 0) return new TextEncoder().encodeInto(cause, out).written;
    try {
      const given = (reader as { read(offset: number, out: Uint8Array): unknown }).read(offset, out);
      if (!(given instanceof Promise)) return 1;
      cause = "read must fill `out` before it returns, so it cannot be async";
    } catch (error) {
      cause = error instanceof Error ? error.message : String(error);
    }
    return 0;
  };
}

/** @internal */
export function takeChanges(from: Results, out: TileChanges): TileChanges {
  out.loaded = from.small();
  out.evicted = from.small();
  out.waiting = from.small();
  out.faults.length = 0;
  for (let left = from.small(); left > 0; --left) {
    out.faults.push({ tile: from.vecXZ(newVecXZ()), message: from.text() });
  }
  return out;
}
