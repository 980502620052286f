// How calls cross into the module: arguments and results are runs of doubles in its memory, so that no call makes
// garbage. native/frame.hpp is the other side. It trusts every type and range, so they are all checked here.
import { errorCodes, WendError, wrong } from "./errors.js";
import type { Field } from "./fields.js";
import { heap, heapBytes, outOfMemory, stopped, wasm } from "./module.js";
import type { Resource } from "./resource.js";
import type { Id, Vec2, Vec2Like, Vec3, Vec3Like, VecXZ, VecXZLike } from "./types.js";

/** Doubles that the arguments of any call fit in, apart from its lists. */
const headroom = 256;
/** Doubles of room that are kept between calls. */
const keptRoom = 1 << 17;
const maxRoom = 1 << 28;
const twoTo32 = 2 ** 32;

type Numbers = Float32Array | Float64Array | Uint8Array | Uint16Array | Uint32Array | Int32Array;
export interface NumbersClass<T extends Numbers = Numbers> {
  new (length: number): T;
  new (buffer: ArrayBuffer, offset: number, length: number): T;
  readonly BYTES_PER_ELEMENT: number;
}

type Loose = Partial<Record<"x" | "y" | "z" | "length" | number, unknown>>;

const nowhere: Loose = {};
const isList = (value: unknown): boolean => Array.isArray(value) || ArrayBuffer.isView(value);
const isNaNAt = (place: number): boolean => Number.isNaN(heap[place]);

// Places in memory count doubles, not bytes.
class Results {
  next = 0;

  number(): number {
    return heap[this.next++];
  }

  /** For a number below 2^31, which the engine then need not box. */
  small(): number {
    return heap[this.next++] | 0;
  }

  bool(): boolean {
    return heap[this.next++] !== 0;
  }

  id(): Id {
    const high = this.number();
    const low = this.number();
    return high < 2 ** 21 ? high * twoTo32 + low : (BigInt(high) << 32n) | BigInt(low);
  }

  /** Null for the id that names no link. */
  link(): Id | null {
    if (heap[this.next] !== twoTo32 - 1 || heap[this.next + 1] !== twoTo32 - 1) return this.id();
    this.next += 2;
    return null;
  }

  vec3<T extends Vec3>(out: T): T {
    out.x = heap[this.next++];
    out.y = heap[this.next++];
    out.z = heap[this.next++];
    return out;
  }

  vecXZ<T extends VecXZ>(out: T): T {
    out.x = heap[this.next++];
    out.z = heap[this.next++];
    return out;
  }

  vec2<T extends Vec2>(out: T): T {
    out.x = heap[this.next++];
    out.y = heap[this.next++];
    return out;
  }

  list<T>(item: (results: Results) => T): T[] {
    return Array.from({ length: this.small() }, () => item(this));
  }

  /** A list whose items are `width` numbers each, into the start of `out` or else a new array. */
  numbers<T extends Numbers>(width: number, out: T | undefined, kind: NumbersClass<T>): T {
    const count = this.small() * width;
    const into = roomFor(count, out, kind);
    const first = this.next;
    for (let i = 0; i < count; ++i) into[i] = heap[first + i];
    return into;
  }

  /** A copy of a list that crossed as its bytes. */
  raw<T extends Numbers>(kind: NumbersClass<T>): T {
    const bytes = this.number();
    const view = new kind(heapBytes.buffer, this.next * 8, bytes / kind.BYTES_PER_ELEMENT);
    this.next += Math.ceil(bytes / 8);
    return view.slice() as T;
  }

  text(): string {
    return new TextDecoder().decode(this.raw(Uint8Array));
  }
}

export function roomFor<T extends Numbers>(count: number, out: T | undefined, kind: NumbersClass<T>): T {
  if (out === undefined) return new kind(count);
  if (ArrayBuffer.isView(out) && out.length >= count) return out;
  throw wrong("out", `a typed array of at least ${count} numbers`, out);
}

const results = new Results();

class Arguments {
  private block = 0;
  private room = 0;
  private first = 0;
  private next = 0;
  /** Where the arguments of the outermost call end. A call from a callback puts its own after them. */
  private held = 0;
  private open = false;

  begin(): this {
    if (wasm.unusable !== undefined) throw new WendError("unsupported", wasm.unusable);
    if (wasm.depth === 0 && (this.room === 0 || this.room > keptRoom)) this.resize(4 * headroom);
    this.next = this.first = wasm.depth === 0 ? this.block : this.held;
    this.open = true;
    return this;
  }

  private resize(room: number): void {
    const block = wasm.exports.resize(this.block * 8, room * 8) >>> 3;
    if (block === 0) outOfMemory();
    this.first += block - this.block;
    this.next += block - this.block;
    this.block = block;
    this.room = room;
  }

  /** Makes room for a list. */
  reserve(doubles: number): this {
    if (wasm.depth > 0) throw inCallback();
    const needed = this.next - this.block + doubles + 2 * headroom;
    if (!(needed <= maxRoom)) throw new WendError("over_limit", "the arguments of one call are limited to 2 GB");
    if (needed > this.room) this.resize(Math.max(needed, Math.min(2 * this.room, needed + keptRoom)));
    return this;
  }

  /** With no check. NaN stands for a setting that was left out. */
  put(value: number): this {
    heap[this.next++] = value;
    return this;
  }

  absent(width: number): this {
    for (let i = 0; i < width; ++i) heap[this.next++] = NaN;
    return this;
  }

  number(value: unknown, name: string): this {
    if (typeof value !== "number" || value !== value) throw wrong(name, "a number", value);
    return this.put(value);
  }

  whole(value: unknown, name: string, least = -(2 ** 31), most = 2 ** 31 - 1): this {
    return this.put(checkWhole(value, name, least, most));
  }

  unsigned(value: unknown, name: string): this {
    return this.whole(value, name, 0, twoTo32 - 1);
  }

  bool(value: unknown, name: string): this {
    if (typeof value !== "boolean") throw wrong(name, "true or false", value);
    return this.put(value ? 1 : 0);
  }

  id(value: unknown, name: string): this {
    if (typeof value === "bigint" && BigInt.asUintN(64, value) === value) {
      return this.put(Number(value >> 32n)).put(Number(BigInt.asUintN(32, value)));
    }
    const number = checkWhole(value, name, 0, Number.MAX_SAFE_INTEGER);
    return this.put(Math.floor(number / twoTo32)).put(number % twoTo32);
  }

  /** A count of work, which may be infinite or left out. */
  budget(value: unknown, name: string): this {
    if (value === undefined) return this.absent(2);
    return value === Infinity ? this.put(twoTo32 - 1).put(twoTo32 - 1) : this.id(value, name);
  }

  // These two store each coordinate straight from where it is. Holding one in a variable first would box it.

  vec3(value: Vec3Like, name: string): this {
    const at = this.next;
    if (isList(value)) {
      const list = value as Loose;
      if (list.length !== 3 || typeof list[0] !== "number") throw wrongPoint(name, value);
      if (typeof list[1] !== "number" || typeof list[2] !== "number") throw wrongPoint(name, value);
      heap[at] = list[0];
      heap[at + 1] = list[1];
      heap[at + 2] = list[2];
    } else {
      const point = (value as Loose | null | undefined) ?? nowhere;
      if (typeof point.x !== "number" || typeof point.y !== "number") throw wrongPoint(name, value);
      if (typeof point.z !== "number") throw wrongPoint(name, value);
      heap[at] = point.x;
      heap[at + 1] = point.y;
      heap[at + 2] = point.z;
    }
    if (isNaNAt(at) || isNaNAt(at + 1) || isNaNAt(at + 2)) throw wrongPoint(name, value);
    this.next += 3;
    return this;
  }

  vecXZ(value: VecXZLike, name: string): this {
    const at = this.next;
    const point = (value as Loose | null | undefined) ?? nowhere;
    if (isList(point) && point.length === 2 && typeof point[0] === "number" && typeof point[1] === "number") {
      heap[at] = point[0];
      heap[at + 1] = point[1];
    } else if (typeof point.x === "number" && typeof point.z === "number") {
      heap[at] = point.x;
      heap[at + 1] = point.z;
    } else heap[at] = NaN;
    if (isNaNAt(at) || isNaNAt(at + 1)) throw wrongPoint(name, value, ["x", "z"]);
    this.next += 2;
    return this;
  }

  /** Two whole numbers, of which the second is called `second`. */
  tile(value: Vec2Like | VecXZLike, name: string, second: "y" | "z" = "y"): this {
    const point = (value as Loose | null | undefined) ?? nowhere;
    const listed = isList(point) && point.length === 2;
    const x = listed ? point[0] : point.x;
    const y = listed ? point[1] : second === "y" ? point.y : point.z;
    if (typeof x !== "number" || typeof y !== "number") throw wrongPoint(name, value, ["x", second]);
    if ((x | 0) === x && (y | 0) === y) return this.put(x).put(y);
    return this.whole(x, `${name}.x`).whole(y, `${name}.${second}`);
  }

  /** A list that crosses as its bytes. Its numbers must already suit `kind`. */
  raw(values: ArrayLike<number>, kind: NumbersClass): this {
    const bytes = values.length * kind.BYTES_PER_ELEMENT;
    this.reserve(Math.ceil(bytes / 8)).put(bytes);
    if (kind === Float64Array) heap.set(values, this.next); // A view would be garbage.
    else new kind(heapBytes.buffer, this.next * 8, values.length).set(values);
    this.next += Math.ceil(bytes / 8);
    return this;
  }

  field(kind: Field, value: unknown, name: string): this {
    kind.put(this, value, name);
    return this;
  }

  /** One of Wend's objects, of that class. */
  object(value: unknown, kind: { prototype: Resource; name: string }, name: string): this {
    if (!(value instanceof (kind as typeof Resource))) throw wrong(name, `a ${kind.name}`, value);
    return value.putIn(this);
  }

  /** Runs the export. */
  call(name: string): Results {
    if (wasm.depth > 0) throw inCallback();
    return this.peek(name);
  }

  /** The same for one that changes nothing, which a callback may make too. */
  peek(name: string): Results {
    if (!this.open) throw new WendError("unsupported", "Wend was called by a getter of one of its own arguments");
    this.open = false;
    if (wasm.depth > 1) throw inCallback();
    if (wasm.depth === 0) this.held = this.next;
    try {
      results.next = wasm.exports[name](this.first * 8) >>> 3;
    } catch (cause) {
      throw stopped(cause);
    }
    if (results.next === 0 || wasm.thrown) throw failure();
    return results;
  }
}

function inCallback(): WendError {
  return new WendError("unsupported", "a callback may use only Wend's arithmetic, and read tiles, flows and heights");
}

function wrongPoint(name: string, value: unknown, axes = ["x", "y", "z"]): WendError {
  const point = (value ?? nowhere) as Record<string | number, unknown>;
  const parts = axes.map((axis, index) => point[isList(point) && point.length === axes.length ? index : axis]);
  const bad = parts.findIndex((part) => typeof part !== "number" || Number.isNaN(part));
  if (parts.some((part) => part !== undefined)) return wrong(`${name}.${axes[bad]}`, "a number", parts[bad]);
  return wrong(name, `{${axes.join(", ")}} or an array of ${axes.length} numbers`, value);
}

export function checkWhole(value: unknown, name: string, least: number, most: number): number {
  if (typeof value !== "number" || !Number.isInteger(value)) throw wrong(name, "a whole number", value);
  if (value < least || value > most) throw wrong(name, `from ${least} to ${most}`, value);
  return value;
}

/** What a callback threw, or else the module's error. */
function failure(): unknown {
  const { thrown } = wasm;
  wasm.thrown = undefined;
  if (thrown) return thrown.error;
  results.next = (wasm.exports.last_error(0) >>> 3) + 1;
  return new WendError(errorCodes[results.small()], results.text());
}

const frame = new Arguments();

/** Starts a call. */
export function args(): Arguments {
  return frame.begin();
}

export type { Arguments, Results };

// Each makes an object whose fields are doubles from the start, so that filling it boxes nothing.
export const newVec3 = (): Vec3 => ({ x: NaN, y: NaN, z: NaN });
export const newVecXZ = (): VecXZ => ({ x: NaN, z: NaN });
export const newVec2 = (): Vec2 => ({ x: NaN, y: NaN });
