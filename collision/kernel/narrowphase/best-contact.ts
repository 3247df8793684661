// The best contact that a query has found so far. Ties are broken so that the order of candidates never matters.
import {
  ENTITY,
  FACE,
  HIT_WALKABLE_NORMAL_Y,
  MATERIAL,
  MIN_WALKABLE_NORMAL_Y,
  NORMAL,
  ON_EDGE,
  POINT,
  TIME_OR_DISTANCE,
} from '../../query-layout';
import { entityOf, hasTriangleMaterials, materialOf, minWalkableNormalYOf } from '../broadphase/collider';
import { materialOfTriangle } from '../midphase/triangle';
import { readF64, writeF32, writeF64, writeI32, writeVector } from '../query-slot';
import { add, dot, flipped, splat } from '../simd';
import { normal, onEdge } from './contact';
import { collider, face, primitive } from './primitive';

/** Lower is better. */
export let bestRank: f32 = 0;
let bestTieBreak: f32 = 0;
export let bestCollider: usize = 0;
let bestPrimitive: usize = 0;

/** Only contacts that rank below `worst` will count. @inline */
export function forgetBest(worst: f32): void {
  bestRank = worst;
  bestCollider = 0;
  writeI32(ENTITY, 0);
}

/** Whether the best contact is on the current primitive. @inline */
export function isBest(): bool {
  return collider === bestCollider && primitive === bestPrimitive;
}

/** @inline */
export function beatsBest(rank: f32, tieBreak: f32): bool {
  return rank < bestRank || (rank === bestRank && winsTie(tieBreak));
}

/** @rare */
function winsTie(tieBreak: f32): bool {
  if (!bestCollider) return false;
  if (tieBreak !== bestTieBreak) return tieBreak < bestTieBreak;
  return collider === bestCollider ? primitive < bestPrimitive : entityOf(collider) < entityOf(bestCollider);
}

/** Makes a contact within the current primitive's face the query's result. @inline */
export function keepFace(rank: f32, tieBreak: f32, timeOrDistance: f32, point: v128, outwards: v128): void {
  bestRank = rank;
  bestTieBreak = tieBreak;
  bestCollider = collider;
  bestPrimitive = primitive;
  writeFace(collider, timeOrDistance, point, outwards);
  if (hasTriangleMaterials(collider)) writeI32(MATERIAL, materialOfTriangle(primitive));
}

/** @inline */
export function writeFace(struck: usize, timeOrDistance: f32, point: v128, outwards: v128): void {
  writeF32(TIME_OR_DISTANCE, timeOrDistance);
  writeVector(POINT, point);
  // Adding zero turns -0 into 0.
  writeVector(NORMAL, add(outwards, splat(0)));
  writeVector(FACE, add(outwards, splat(0)));
  writeI32(ON_EDGE, 0);
  writeI32(ENTITY, entityOf(struck));
  writeI32(MATERIAL, materialOf(struck));
  writeF64(HIT_WALKABLE_NORMAL_Y, minWalkableNormalYOf(struck, readF64(MIN_WALKABLE_NORMAL_Y)));
}

/** Makes the contact of the last distance test the query's result, with the face's normal turned the way of `outwards`. */
export function keepContact(rank: f32, tieBreak: f32, timeOrDistance: f32, point: v128, outwards: v128): void {
  keepFace(rank, tieBreak, timeOrDistance, point, flipped(face, splat(dot(face, outwards))));
  writeVector(NORMAL, add(normal, splat(0)));
  writeI32(ON_EDGE, i32(onEdge));
}
