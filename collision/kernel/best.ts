// The best contact that a query has found so far. Ties are broken so that the order of candidates never matters.
import { ENTITY, FACE, NORMAL, ON_EDGE, POINT } from '../exchange';
import { entityOf } from './collider';
import { heightOnAxis, normal, onEdge } from './distance';
import { add, all, dot, scaled, sub, vector, xOf, yOf, zOf } from './lanes';
import { write, writeVector } from './scratch';
import { centreX, centreY, centreZ, collider, face, triangle } from './view';

/** Lower is better. */
export let bestRank: f32 = 0;
let bestTieBreak: f32 = 0;
export let bestCollider: usize = 0;
export let bestTriangle: usize = 0;

/** Only contacts that rank below `worst` will count. */
export function forgetBest(worst: f32): void {
  bestRank = worst;
  bestCollider = 0;
}

export function beatsBest(rank: f32, tieBreak: f32): bool {
  if (rank !== bestRank || !bestCollider) return rank < bestRank;
  if (tieBreak !== bestTieBreak) return tieBreak < bestTieBreak;
  return collider === bestCollider ? triangle < bestTriangle : entityOf(collider) < entityOf(bestCollider);
}

/** The point last measured to, relative to the probe's centre. */
export function contactPoint(offset: v128, distance: f32): v128 {
  return sub(add(offset, vector(0, heightOnAxis, 0)), scaled(normal, distance));
}

/** Makes the last measurement the answer, with the face's normal turned the way of `outwards`. */
export function keepAsBest(rank: f32, tieBreak: f32, point: v128, outwards: v128): void {
  bestRank = rank;
  bestTieBreak = tieBreak;
  bestCollider = collider;
  bestTriangle = triangle;
  write(POINT, centreX + xOf(point));
  write(POINT + 1, centreY + yOf(point));
  write(POINT + 2, centreZ + zOf(point));
  writeVector(NORMAL, normal);
  // Adding zero turns -0 into 0.
  writeVector(FACE, add(scaled(face, copysign<f32>(1, dot(face, outwards))), all(0)));
  write(ON_EDGE, f64(onEdge));
  write(ENTITY, entityOf(collider));
}
