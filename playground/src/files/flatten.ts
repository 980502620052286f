import {
  type BufferGeometry,
  Color,
  InstancedMesh,
  Matrix4,
  Mesh,
  type MeshStandardMaterial,
  type Object3D,
  Vector3,
} from "three";

import { quoted } from "../shell/text";
import { checkSize, clay, type Level } from "./level";

/** One copy of a mesh. */
interface Piece {
  name: string;
  geometry: BufferGeometry;
  color: Color;
  matrix: Matrix4;
}

const vertexCount = ({ attributes }: BufferGeometry): number => attributes.position.count;
const triangleCount = (geometry: BufferGeometry): number =>
  Math.floor((geometry.index?.count ?? vertexCount(geometry)) / 3);

/** The nearest name that the file gave it. A glTF node keeps that in `userData`. */
function nameOf(mesh: Object3D): string {
  for (let object: Object3D | null = mesh; object; object = object.parent) {
    if (typeof object.userData.name === "string") return object.userData.name;
  }
  return mesh.name || "unnamed";
}

/** Makes a quarter turn exact, so that surfaces which coincide in the file still do. */
function dropRoundingError(value: number, index: number, elements: number[]): void {
  if (Math.abs(value - Math.round(value)) < 1e-14) elements[index] = Math.round(value);
}

function* placings(mesh: Mesh): Generator<Matrix4> {
  if (!(mesh instanceof InstancedMesh)) {
    yield mesh.matrixWorld;
    return;
  }
  for (let i = 0; i < mesh.count; i++) {
    yield new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * i).premultiply(mesh.matrixWorld);
  }
}

function piecesOf(root: Object3D): Piece[] {
  const pieces: Piece[] = [];
  let [triangles, vertices] = [0, 0];
  // A rotation that was stored as floats is not quite of length 1, and would tilt level ground.
  root.traverse(({ quaternion }) => quaternion.normalize());
  root.updateMatrixWorld(true);
  root.traverse((object) => {
    if (!(object instanceof Mesh)) return;
    object.matrixWorld.elements.forEach(dropRoundingError);
    const mesh = object as Mesh<BufferGeometry, MeshStandardMaterial>;
    const { geometry } = mesh;
    if (!geometry.hasAttribute("position") || triangleCount(geometry) === 0) return;
    const color = new Color(clay.r, clay.g, clay.b).multiply(mesh.material.color);
    for (const matrix of placings(mesh)) {
      checkSize((triangles += triangleCount(geometry)), (vertices += vertexCount(geometry)));
      pieces.push({ name: nameOf(mesh), geometry, color, matrix });
    }
  });
  return pieces;
}

function copyVertices({ name, geometry, color, matrix }: Piece, level: Level, first: number): void {
  const point = new Vector3();
  const tint = new Color(1, 1, 1);
  const painted = geometry.hasAttribute("color");
  for (let i = 0; i < vertexCount(geometry); i++) {
    point.fromBufferAttribute(geometry.attributes.position, i).applyMatrix4(matrix);
    if (!Number.isFinite(point.x + point.y + point.z)) {
      throw new Error(`vertex ${i} of ${quoted(name)} is not at a finite position`);
    }
    point.toArray(level.positions, 3 * (first + i));
    if (painted) tint.fromBufferAttribute(geometry.attributes.color, i).multiply(color);
    (painted ? tint : color).toArray(level.colors, 3 * (first + i));
  }
}

function copyIndices({ name, geometry, matrix }: Piece, out: Uint32Array, firstVertex: number): void {
  // A mirror turns faces inside out, so their corners are taken the other way round.
  const order = matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
  const count = vertexCount(geometry);
  for (let i = 0; i < out.length; i++) {
    const corner = i - (i % 3) + order[i % 3];
    const index = geometry.index ? geometry.index.getX(corner) : corner;
    if (!(index >= 0 && index < count)) {
      throw new Error(`${quoted(name)} names vertex ${index}, but has only ${count}`);
    }
    out[i] = firstVertex + index;
  }
}

/** Every triangle under a loaded object, where its nodes and instances put it. */
export function flatten(root: Object3D, warnings: string[]): Level {
  const pieces = piecesOf(root);
  if (pieces.length === 0) throw new Error("it has no triangles; export the level as a mesh");
  const vertices = pieces.reduce((sum, { geometry }) => sum + vertexCount(geometry), 0);
  const triangles = pieces.reduce((sum, { geometry }) => sum + triangleCount(geometry), 0);
  const level: Level = {
    positions: new Float64Array(3 * vertices),
    colors: new Float32Array(3 * vertices),
    indices: new Uint32Array(3 * triangles),
    areas: new Uint8Array(triangles).fill(1),
    parts: [],
    warnings,
  };
  let [firstVertex, start] = [0, 0];
  for (const piece of pieces) {
    const end = start + triangleCount(piece.geometry);
    copyVertices(piece, level, firstVertex);
    copyIndices(piece, level.indices.subarray(3 * start, 3 * end), firstVertex);
    level.parts.push({ name: piece.name, start, end });
    firstVertex += vertexCount(piece.geometry);
    start = end;
  }
  return level;
}
