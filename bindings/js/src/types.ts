/** A position or a direction in metres, y up. A three.js `Vector3` is one. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** A position or a direction in plan, seen from above. */
export interface VecXZ {
  x: number;
  z: number;
}

/** A tile's column and row, or a point in pixels. */
export interface Vec2 {
  x: number;
  y: number;
}

// Wherever a point is passed in, an array of its coordinates will do.
export type Vec3Like = Readonly<Vec3> | ArrayLike<number>;
export type VecXZLike = Readonly<VecXZ> | ArrayLike<number>;
export type Vec2Like = Readonly<Vec2> | ArrayLike<number>;

/** Points, or all their coordinates in turn. */
export type Vec3List = readonly Vec3Like[] | ArrayLike<number>;

export interface Box<Point = Vec3> {
  min: Point;
  max: Point;
}

/** An affine map, as 16 numbers column by column: a three.js `Matrix4.elements`, or a glTF node's `matrix`. */
export type Matrix = ArrayLike<number>;

/** A whole number of up to 64 bits. Wend gives a `bigint` only where a `number` would round, so `===` compares two. */
export type Id = number | bigint;

export type Bytes = Uint8Array | ArrayBuffer;

/** Where a call writes a list. Passing one that is kept between frames makes no garbage. */
export type Floats = Float32Array | Float64Array;
