// The best contact that a query has found so far. Ties are broken so that the order of candidates never matters.
import {
  ENTITY,
  FACE,
  HIT_WALKABLE_NORMAL_Y,
  MIN_WALKABLE_NORMAL_Y,
  NORMAL,
  ON_EDGE,
  POINT,
  TIME_OR_DISTANCE,
} from '../query-layout';
import { entityOf, minWalkableNormalYOf } from './collider';
import { normal, onEdge } from './contact';
import { add, all, dot, flipped } from './lanes';
import { readWide, write, writeVector, writeWhole, writeWide } from './question';
import { collider, face, part } from './view';

/** Lower is better. */
export let bestRank: f32 = 0;
let bestTieBreak: f32 = 0;
export let bestCollider: usize = 0;
let bestPart: usize = 0;

/** Only contacts that rank below `worst` will count. @inline */
export function forgetBest(worst: f32): void {
  bestRank = worst;
  bestCollider = 0;
  writeWhole(ENTITY, 0);
}

/** Whether the part in view is the one that has it. @inline */
export function isBest(): bool {
  return collider === bestCollider && part === bestPart;
}

/** @inline */
export function beatsBest(rank: f32, tieBreak: f32): bool {
  return rank < bestRank || (rank === bestRank && winsTie(tieBreak));
}

/** @rare */
function winsTie(tieBreak: f32): bool {
  if (!bestCollider) return false;
  if (tieBreak !== bestTieBreak) return tieBreak < bestTieBreak;
  return collider === bestCollider ? part < bestPart : entityOf(collider) < entityOf(bestCollider);
}

/** Makes a contact within the face of the part in view the answer. @inline */
export function keepFace(rank: f32, tieBreak: f32, measure: f32, point: v128, outwards: v128): void {
  bestRank = rank;
  bestTieBreak = tieBreak;
  bestCollider = collider;
  bestPart = part;
  writeFace(collider, measure, point, outwards);
}

/** @inline */
export function writeFace(owner: usize, measure: f32, point: v128, outwards: v128): void {
  write(TIME_OR_DISTANCE, measure);
  writeVector(POINT, point);
  // Adding zero turns -0 into 0.
  writeVector(NORMAL, add(outwards, all(0)));
  writeVector(FACE, add(outwards, all(0)));
  writeWhole(ON_EDGE, 0);
  writeWhole(ENTITY, entityOf(owner));
  writeWide(HIT_WALKABLE_NORMAL_Y, minWalkableNormalYOf(owner, readWide(MIN_WALKABLE_NORMAL_Y)));
}

/** Makes the last measurement the answer, with the face's normal turned the way of `outwards`. */
export function keepContact(rank: f32, tieBreak: f32, measure: f32, point: v128, outwards: v128): void {
  keepFace(rank, tieBreak, measure, point, flipped(face, all(dot(face, outwards))));
  writeVector(NORMAL, add(normal, all(0)));
  writeWhole(ON_EDGE, i32(onEdge));
}
