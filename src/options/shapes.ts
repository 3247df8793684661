// The shapes that a game can describe, and the checks on them.

import type { ReadonlyVec3 } from 'gl-matrix';
import type { Geometry } from '../../collision/level';
import { BOX, CYLINDER } from '../../collision/query-layout';
import { countTriangles, type Heightfield, type Triangles } from '../../collision/triangles';
import { MAX_COORDINATE } from '../../components/limits';
import { Vec3 } from '../../math/vec3';
import { between, type Check, checkCaps, checkOptions, isList, reject, vector, wholeBetween } from './checks';
import { checkMaterial } from './colliders';

/** A capsule or a cylinder along Y. The height includes a capsule's caps. */
interface Round {
  radius: number;
  height: number;
}

export type SolidOptions = { box: ReadonlyVec3 } | { sphere: number } | { capsule: Round } | { cylinder: Round };

/** A mesh's triangles are one block, and the kernel's allocator has no block over 1 GB. */
const MAX_TRIANGLES = 7_000_000;

const length = between(0, MAX_COORDINATE);

const checkBox: Check = (name, value) => {
  vector(name, value);
  if (Array.from(value as ReadonlyVec3).some((size) => size < 0))
    reject(name, 'a width, height and depth, none negative', value);
};

const checkRound: Check = (name, value) => {
  checkOptions(name, value, { radius: length, height: length });
  const { radius, height } = value as Round;
  length(`${name}.radius`, radius);
  length(`${name}.height`, height);
  if (name === 'capsule') checkCaps('capsule.height', height, radius);
};

export const SOLID_CHECKS = { box: checkBox, sphere: length, capsule: checkRound, cylinder: checkRound };

/** The name of the one shape that the options give. */
export function chosenShape(owner: string, options: object, shapes: string[]): string {
  const given = shapes.filter((shape) => (options as Record<string, unknown>)[shape] !== undefined);
  if (given.length !== 1) throw new TypeError(`${owner} needs exactly one shape: ${shapes.join(', ')}.`);
  return given[0];
}

export function solidOf(options: SolidOptions): Geometry {
  const {
    box,
    sphere = 0,
    capsule,
    cylinder,
  } = options as { box?: ReadonlyVec3; sphere?: number; capsule?: Round; cylinder?: Round };
  const solid = (kind: Geometry['kind'], half: number[], rounding: number): Geometry => ({
    kind,
    mesh: null,
    size: new Vec3().from(half),
    rounding,
  });
  if (box) return solid(BOX, [box[0] / 2, box[1] / 2, box[2] / 2], 0);
  if (cylinder) return solid(CYLINDER, [cylinder.radius, cylinder.height / 2, cylinder.radius], 0);
  if (capsule) return solid(BOX, [0, capsule.height / 2 - capsule.radius, 0], capsule.radius);
  return solid(BOX, [0, 0, 0], sphere);
}

/** Rounds the edges of a box or a cylinder, within its size. */
export function withBorder({ kind, size }: Geometry, radius: number): Geometry {
  const half = size.toArray();
  between(0, Math.min(...half))('borderRadius', radius);
  return { kind, mesh: null, size: new Vec3().from(half.map((length) => length - radius)), rounding: radius };
}

export const checkTriangles: Check = (name, value) => {
  if (typeof value !== 'object' || value === null) reject(name, 'an object with positions', value);
  checkOptions(name, value, { positions: checkList, indices: checkList, materials: checkList });
  const { positions, indices, materials } = value as Triangles;
  checkList('positions', positions);
  if (positions.length % 3 !== 0) reject('The length of positions', 'a multiple of 3', positions.length);
  const triangles = countTriangles({ positions, indices });
  if (!Number.isInteger(triangles)) {
    if (indices) reject('The length of indices', 'a multiple of 3', indices.length);
    reject('Without indices, the length of positions', 'a multiple of 9', positions.length);
  }
  checkCount(triangles);
  checkCoordinates(positions, (i) => `positions[${i}] (vertex ${Math.floor(i / 3)})`);
  if (indices) checkIndices(indices, positions.length / 3);
  if (materials) checkMaterials(materials, triangles);
};

export const checkHeightfield: Check = (name, value) => {
  const checks = { heights: checkList, columns: wholeBetween(2, MAX_TRIANGLES), spacing: between(1e-4, 1e5) };
  checkOptions(name, value, checks);
  const field = value as Heightfield;
  for (const key of ['heights', 'columns', 'spacing'] as const) checks[key](key, field[key]);
  const rows = field.heights.length / field.columns;
  if (!Number.isInteger(rows) || rows < 2)
    reject('The length of heights', `two or more whole rows of ${field.columns}`, field.heights.length);
  checkCount(2 * (rows - 1) * (field.columns - 1));
  checkCoordinates(field.heights, (i) => `heights[${i}]`);
};

function checkMaterials(materials: ArrayLike<number>, triangles: number): void {
  if (materials.length !== triangles)
    reject('The length of materials', `${triangles}, one for each triangle`, materials.length);
  for (let i = 0; i < triangles; i++)
    if (materials[i] !== (materials[i] | 0)) checkMaterial(`materials[${i}]`, materials[i]);
}

function checkCount(triangles: number): void {
  if (triangles > MAX_TRIANGLES) reject('The number of triangles in one mesh', `at most ${MAX_TRIANGLES}`, triangles);
}

function checkList(name: string, value: unknown): void {
  if (!isList(value)) reject(name, 'an array or a typed array', value);
}

function checkCoordinates(values: ArrayLike<number>, nameOf: (index: number) => string): void {
  for (let i = 0; i < values.length; i++) {
    if (typeof values[i] !== 'number' || !(Math.abs(values[i]) <= MAX_COORDINATE)) {
      reject(nameOf(i), `a finite number within ±${MAX_COORDINATE}`, values[i]);
    }
  }
}

function checkIndices(indices: ArrayLike<number>, vertices: number): void {
  for (let i = 0; i < indices.length; i++) {
    const index = indices[i];
    if (!Number.isInteger(index) || index < 0 || index >= vertices) {
      reject(`indices[${i}]`, `the index of one of the ${vertices} vertices`, index);
    }
  }
}
