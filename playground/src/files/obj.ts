// Wavefront OBJ. Read here because OBJLoader takes a damaged number as far as it goes, fans concave faces, rounds
// coordinates to floats, and needs gigabytes for a large level.
import { Color, SRGBColorSpace, Vector3 } from "three";

import { counted, quoted } from "../shell/text";
import { decodeText } from "./decode";
import { cutFace } from "./faces";
import { checkSize, clay, type Level, type Part } from "./level";

const decimal = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
const maybeThousands = /^[+-]?[1-9]\d{0,2},\d{3}$/;
const harmless = /^(|v[tnpc]|[slp]|mg|usemtl|mtllib|maplib|usemap|bevel|[cd]_interp|lod|(shadow|trace)_obj)$/;
const maxCorners = 10_000;

const refusal = (line: number, cause: string): Error => new Error(`line ${line}: ${cause}`);

/** The words of each statement and the number of its first line, with continuations joined and comments dropped. */
function* statements(text: string): Generator<[number, string[]]> {
  let [lines, first, joined] = [0, 0, ""];
  for (const [, raw] of `${text}\n\n`.matchAll(/([^\r\n]*)(?:\r\n?|\n)/g)) {
    const line = raw.trim();
    lines++;
    if (joined === "") first = lines;
    if (line.endsWith("\\") && !line.includes("#")) {
      joined += `${line.slice(0, -1)} `;
      continue;
    }
    const words = (joined + line).trim().split(/\s+/);
    const comment = words.findIndex((word) => word.startsWith("#"));
    joined = "";
    if (comment !== 0) yield [first, comment < 0 ? words : words.slice(0, comment)];
  }
}

/** Reads numbers that have a decimal point, or a decimal comma throughout. */
class Numbers {
  #comma: { line: number; word: string } | undefined;
  #commaIsDecimal = false;
  #pointLine = 0;

  read(line: number, word: string): number {
    const value = decimal.test(word) ? Number(word.replace(",", ".")) : NaN;
    if (!Number.isFinite(value)) throw refusal(line, `the coordinate ${quoted(word)} is not a finite number`);
    if (word.includes(".")) this.#pointLine ||= line;
    if (word.includes(",")) {
      this.#comma ??= { line, word };
      this.#commaIsDecimal ||= !maybeThousands.test(word) && !word.endsWith(",");
    }
    return value;
  }

  checkCommas(): void {
    if (!this.#comma || (this.#commaIsDecimal && this.#pointLine === 0)) return;
    const doubt = this.#pointLine ? `line ${this.#pointLine} has a point` : "it may not mark decimals";
    const advice = "use a decimal point, and no other separators than spaces";
    throw refusal(this.#comma.line, `${quoted(this.#comma.word)} has a comma, but ${doubt}; ${advice}`);
  }
}

class ObjReader {
  readonly #numbers = new Numbers();
  readonly #positions: number[] = [];
  readonly #colors: number[] = [];
  /** Of each face in turn, counted from 0. A face may name a later vertex, so they are checked at the end. */
  readonly #corners: number[] = [];
  readonly #faceSizes: number[] = [];
  readonly #faceLines: number[] = [];
  readonly #parts: Part[] = [];
  #name = "unnamed";
  #triangles = 0;
  #skipped: { first: string; count: number } | undefined;

  get #vertices(): number {
    return this.#positions.length / 3;
  }

  read(line: number, [word, ...rest]: string[]): void {
    const keyword = word.toLowerCase();
    if (keyword === "v") this.#readVertex(line, rest);
    else if (keyword === "f" || keyword === "fo") this.#readFace(line, rest);
    else if (keyword === "o" || keyword === "g") this.#name = rest.join(" ") || "unnamed";
    else if (harmless.test(keyword)) return;
    // Skipping a damaged vertex would shift every later index.
    else if (/^[vf][^a-z]/.test(keyword)) throw refusal(line, `${quoted(word)} needs spaces between its parts`);
    else (this.#skipped ??= { first: `line ${line}: skipped ${quoted(word)}`, count: 0 }).count++;
    checkSize(this.#triangles, this.#vertices);
  }

  finish(): Level {
    this.#numbers.checkCommas();
    if (this.#triangles === 0) {
      throw new Error(`it has ${this.#vertices} vertices and no faces; export the level as an OBJ mesh`);
    }
    const skipped = this.#skipped;
    return {
      positions: Float64Array.from(this.#positions),
      colors: Float32Array.from(this.#colors),
      indices: this.#indices(),
      areas: new Uint8Array(this.#triangles).fill(1),
      parts: this.#parts,
      warnings: skipped ? [`${skipped.first} (${counted(skipped.count, "line")} in all); only faces are read`] : [],
    };
  }

  #readVertex(line: number, words: string[]): void {
    if (words.length < 3) throw refusal(line, "a vertex needs three coordinates");
    const [x, y, z, ...rgb] = words.map((word) => this.#numbers.read(line, word));
    const full = rgb.some((part) => part > 1) ? 255 : 1;
    const { r, g, b } =
      rgb.length < 3 ? clay : new Color().setRGB(rgb[0] / full, rgb[1] / full, rgb[2] / full, SRGBColorSpace);
    this.#positions.push(x, y, z);
    this.#colors.push(r, g, b);
  }

  #readFace(line: number, words: string[]): void {
    if (words.length < 3 || words.length > maxCorners) {
      throw refusal(line, `a face needs from 3 to ${maxCorners} corners, and this has ${words.length}`);
    }
    for (const word of words) {
      if (!/^[+-]?\d+(\/|$)/.test(word)) throw refusal(line, `${quoted(word)} is not a vertex index`);
      const index = parseInt(word, 10);
      const corner = index < 0 ? this.#vertices + index : index - 1;
      if (corner < 0) throw refusal(line, `index ${index} names no vertex; OBJ counts from 1`);
      this.#corners.push(corner);
    }
    this.#faceSizes.push(words.length);
    this.#faceLines.push(line);
    if (this.#parts.at(-1)?.name !== this.#name) this.#parts.push({ name: this.#name, start: this.#triangles, end: 0 });
    this.#parts[this.#parts.length - 1].end = this.#triangles += words.length - 2;
  }

  /** Where a face needs fewer triangles than it has room for, the rest have no area. */
  #indices(): Uint32Array {
    const indices = new Uint32Array(3 * this.#triangles);
    const at = (corner: number): Vector3 => new Vector3().fromArray(this.#positions, 3 * corner);
    let [read, written] = [0, 0];
    this.#faceSizes.forEach((size, face) => {
      const corners = this.#corners.slice(read, (read += size));
      const missing = corners.find((corner) => corner >= this.#vertices);
      if (missing !== undefined) {
        throw refusal(this.#faceLines[face], `index ${missing + 1} is past the file's ${this.#vertices} vertices`);
      }
      indices.fill(corners[0], written, written + 3 * (size - 2));
      indices.set(size === 3 ? corners : cutFace(corners.map(at)).map((place) => corners[place]), written);
      written += 3 * (size - 2);
    });
    return indices;
  }
}

export function readObj(bytes: Uint8Array): Level {
  const text = decodeText(bytes);
  if (text.includes("\0")) throw new Error("this is binary data, or UTF-16 with no byte order mark; not OBJ text");
  const reader = new ObjReader();
  for (const [line, words] of statements(text)) reader.read(line, words);
  return reader.finish();
}
