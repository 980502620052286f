// Settings and other records as arguments. Each lists its fields in the order of its WEND_FIELDS in native/.
import { WendError, wrong } from "./errors.js";
import { type Arguments, checkWhole, type NumbersClass, type Results } from "./frame.js";
import type { Matrix, Vec2Like, Vec3Like, Vec3List, VecXZLike } from "./types.js";

export interface Field {
  /** The doubles that it takes, lists apart. */
  readonly width: number;
  put(to: Arguments, value: unknown, name: string): void;
}

/** One that may be left out, for the core's default. */
export function optional(width: number, put: Field["put"]): Field {
  return {
    width,
    put(to, value, name) {
      if (value === undefined) to.absent(width);
      else put(to, value, name);
    },
  };
}

export function required(field: Field): Field {
  return {
    width: field.width,
    put(to, value, name) {
      if (value === undefined) throw new WendError("bad_argument", `${name} is missing`);
      field.put(to, value, name);
    },
  };
}

export const number = optional(1, (to, value, name) => to.number(value, name));
export const whole = optional(1, (to, value, name) => to.whole(value, name));
export const unsigned = optional(1, (to, value, name) => to.unsigned(value, name));
export const bool = optional(1, (to, value, name) => to.bool(value, name));
export const id = optional(2, (to, value, name) => to.id(value, name));
export const budget = optional(2, (to, value, name) => to.budget(value, name));
export const vec3 = optional(3, (to, value, name) => to.vec3(value as Vec3Like, name));
export const vecXZ = optional(2, (to, value, name) => to.vecXZ(value as VecXZLike, name));
export const tile = optional(2, (to, value, name) => to.tile(value as Vec2Like, name));
/** One that JavaScript keeps to itself. */
export const kept: Field = { width: 0, put: () => undefined };

export function oneOf(names: readonly string[]): Field {
  return optional(1, (to, value, name) => {
    const index = names.indexOf(value as string);
    if (index < 0) throw wrong(name, `one of "${names.join('", "')}"`, value);
    to.put(index);
  });
}

/** It refuses a key that it does not know, which is usually a misspelling. */
export function record<T>(fields: Record<keyof T, Field>): Field {
  const keys = Object.keys(fields);
  const kinds = Object.values<Field>(fields);
  const width = kinds.reduce((sum, kind) => sum + kind.width, 0);
  return optional(width, (to, value, name) => {
    if (typeof value !== "object" || value === null || Array.isArray(value)) throw wrong(name, "an object", value);
    for (const key in value) {
      if (keys.includes(key)) continue;
      throw new WendError("bad_argument", `${name} has no field "${key}"; it has ${keys.join(", ")}`);
    }
    for (let i = 0; i < keys.length; ++i) kinds[i].put(to, (value as Record<string, unknown>)[keys[i]], keys[i]);
  });
}

function lengthOf(values: unknown, name: string): number {
  const length = typeof values === "object" ? (values as { length?: unknown } | null)?.length : undefined;
  if (!Number.isSafeInteger(length) || (length as number) < 0) throw wrong(name, "an array", values);
  return length as number;
}

/** Puts the items with no count before them. An error names the item. */
function putEach(to: Arguments, item: Field, values: ArrayLike<unknown>, count: number, name: string): void {
  let i = 0;
  try {
    for (; i < count; ++i) {
      if (values[i] === undefined) throw wrong("it", "given", undefined);
      item.put(to, values[i], "it");
    }
  } catch (error) {
    throw error instanceof WendError ? new WendError(error.code, `${name}[${i}]: ${error.message}`) : error;
  }
}

export function listOf(item: Field): Field {
  return {
    width: 1,
    put(to, values = [], name) {
      const count = lengthOf(values, name);
      to.reserve(count * item.width).put(count);
      putEach(to, item, values as ArrayLike<unknown>, count, name);
    },
  };
}

/** A list that crosses as its bytes. Any array will do whose numbers fit `kind`. */
export function arrayOf(kind: NumbersClass, most?: number): Field {
  return {
    width: 1,
    put(to, given = [], name) {
      const count = lengthOf(given, name);
      const values = given as ArrayLike<number>;
      const fits = values instanceof kind || (most === undefined && ArrayBuffer.isView(values));
      to.reserve((count * kind.BYTES_PER_ELEMENT) >>> 3);
      for (let i = 0; i < count && !fits; ++i) {
        const value: unknown = values[i];
        if (typeof value !== "number") throw wrong(`${name}[${i}]`, "a number", value);
        if (most !== undefined && (value >>> 0 !== value || value > most)) checkWhole(value, `${name}[${i}]`, 0, most);
      }
      to.raw(values, kind);
    },
  };
}

export const floats = arrayOf(Float32Array);
export const doubles = arrayOf(Float64Array);
export const indices = arrayOf(Uint32Array, 2 ** 32 - 1);

/** Points, or all their coordinates in turn. */
function pointsOf(point: Field): Field {
  return required({
    width: 1,
    put(to, values, name) {
      const count = lengthOf(values, name);
      if (typeof (values as Vec3List)[0] !== "number") {
        to.reserve(count * point.width).put(count * point.width * 8);
        putEach(to, point, values as ArrayLike<unknown>, count, name);
      } else if (count % point.width === 0) doubles.put(to, values, name);
      else throw new WendError("bad_argument", `${name} has ${count} numbers, which is not ${point.width} a point`);
    },
  });
}

export const vec3List = pointsOf(vec3);
export const vecXZList = pointsOf(vecXZ);

export function asBytes(value: unknown, name: string): Uint8Array {
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  throw wrong(name, "a Uint8Array or an ArrayBuffer", value);
}

export const bytes: Field = { width: 1, put: (to, value, name) => to.raw(asBytes(value, name), Uint8Array) };

export const matrix = optional(12, (to, value, name) => {
  const numbers = value as Matrix;
  if (lengthOf(value, name) !== 16) throw wrong(name, "16 numbers, column by column", value);
  if (numbers[3] !== 0 || numbers[7] !== 0 || numbers[11] !== 0 || numbers[15] !== 1) {
    throw new WendError("bad_argument", `${name} must be affine, and go column by column: its last row is 0, 0, 0, 1`);
  }
  for (let row = 0; row < 3; ++row) {
    for (let column = 0; column < 4; ++column) to.number(numbers[column * 4 + row], name);
  }
});

export function takeMatrix(from: Results): number[] {
  const numbers = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1];
  for (let row = 0; row < 3; ++row) {
    for (let column = 0; column < 4; ++column) numbers[column * 4 + row] = from.number();
  }
  return numbers;
}
