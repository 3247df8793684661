// What a game may say about a collider, and the checks on it.
import { quat, type ReadonlyQuat, type ReadonlyVec3 } from 'gl-matrix';
import type { Pose } from '../collision/level';
import { boxTriangles, countTriangles, type Triangles } from '../collision/triangles';
import { MAX_COORDINATE } from '../components/limits';
import { bits, type Check, checkOptions, isList, quaternion, reject, vector } from './checks';

export interface PlacementOptions {
  position?: ReadonlyVec3 | undefined;
  rotation?: ReadonlyQuat | undefined;
  /** A bit for each layer that it is on. The default is 1. */
  layers?: number | undefined;
}

export type ColliderOptions = PlacementOptions & ({ mesh: Triangles } | { box: ReadonlyVec3 });

export interface Placement extends Pose {
  readonly layers: number;
}

/** A mesh and its tree are one block, and the kernel's allocator has none over 1 GB. */
const MAX_TRIANGLES = 7_000_000;

const DEFAULT_PLACEMENT: Placement = { position: [0, 0, 0], rotation: [0, 0, 0, 1], layers: 1 };

export const PLACEMENT_CHECKS = { position: vector, rotation: quaternion, layers: bits };

const checkBox: Check = (name, value) => {
  vector(name, value);
  if (Array.from(value as ReadonlyVec3).some((size) => size < 0))
    reject(name, 'a width, height and depth, none negative', value);
};

const checkMesh: Check = (name, value) => {
  if (typeof value !== 'object' || value === null) reject(name, 'an object with positions', value);
  checkOptions(name, value, { positions: checkList, indices: checkList });
  const { positions, indices } = value as Triangles;
  checkList('positions', positions);
  if (positions.length % 3 !== 0) reject('The length of positions', 'a multiple of 3', positions.length);
  const triangles = countTriangles({ positions, indices });
  if (!Number.isInteger(triangles)) {
    if (indices) reject('The length of indices', 'a multiple of 3', indices.length);
    reject('Without indices, the length of positions', 'a multiple of 9', positions.length);
  }
  if (triangles > MAX_TRIANGLES) reject('The number of triangles in one mesh', `at most ${MAX_TRIANGLES}`, triangles);
  checkVertices(positions);
  if (indices) checkIndices(indices, positions.length / 3);
};

function checkList(name: string, value: unknown): void {
  if (!isList(value)) reject(name, 'an array or a typed array', value);
}

function checkVertices(positions: ArrayLike<number>): void {
  for (let i = 0; i < positions.length; i++) {
    if (typeof positions[i] !== 'number' || !(Math.abs(positions[i]) <= MAX_COORDINATE)) {
      reject(
        `positions[${i}] (vertex ${Math.floor(i / 3)})`,
        `a finite number within ±${MAX_COORDINATE}`,
        positions[i],
      );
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

/** Checks every option, and returns the triangles that they describe. */
export function trianglesOf(options: ColliderOptions): Triangles {
  checkOptions('addCollider', options, { mesh: checkMesh, box: checkBox, ...PLACEMENT_CHECKS });
  const { mesh, box } = options as { mesh?: Triangles; box?: ReadonlyVec3 };
  if (mesh && !box) return mesh;
  if (box && !mesh) return boxTriangles(box);
  throw new TypeError('addCollider needs exactly one shape: mesh or box.');
}

/** Copies checked options, so that a game can reuse its vectors. */
export function placementOf(
  { position, rotation, layers }: PlacementOptions,
  fallback: Placement = DEFAULT_PLACEMENT,
): Placement {
  return {
    position: position ? [position[0], position[1], position[2]] : fallback.position,
    rotation: rotation ? quat.normalize([0, 0, 0, 1], rotation) : fallback.rotation,
    layers: layers ?? fallback.layers,
  };
}
