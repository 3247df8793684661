// The best contact that a query has found so far. Ties are broken so that the order of candidates never matters.
import { ENTITY, FACE, FLOOR_Y, NORMAL, ON_EDGE, POINT, SURFACE_FLOOR_Y } from '../exchange';
import { entityOf, floorYOf } from './collider';
import { normal, onEdge } from './contact';
import { add, all, dot, scaled } from './lanes';
import { read, write, writeVector } from './scratch';
import { collider, face, part } from './view';

/** Lower is better. */
export let bestRank: f32 = 0;
let bestTieBreak: f32 = 0;
export let bestCollider: usize = 0;
export let bestPart: usize = 0;

/** Only contacts that rank below `worst` will count. */
export function forgetBest(worst: f32): void {
  bestRank = worst;
  bestCollider = 0;
}

export function beatsBest(rank: f32, tieBreak: f32): bool {
  if (rank !== bestRank || !bestCollider) return rank < bestRank;
  if (tieBreak !== bestTieBreak) return tieBreak < bestTieBreak;
  return collider === bestCollider ? part < bestPart : entityOf(collider) < entityOf(bestCollider);
}

/** Makes the last measurement the answer, with the face's normal turned the way of `outwards`. */
export function keepAsBest(rank: f32, tieBreak: f32, point: v128, outwards: v128): void {
  bestRank = rank;
  bestTieBreak = tieBreak;
  bestCollider = collider;
  bestPart = part;
  writeVector(POINT, point);
  // Adding zero turns -0 into 0.
  writeVector(NORMAL, add(normal, all(0)));
  writeVector(FACE, add(scaled(face, copysign<f32>(1, dot(face, outwards))), all(0)));
  write(ON_EDGE, f64(onEdge));
  write(ENTITY, entityOf(collider));
  write(SURFACE_FLOOR_Y, floorYOf(collider, read(FLOOR_Y)));
}
