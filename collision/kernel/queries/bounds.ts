// Queries whose result is a box. Its corners are left in the first slot, in place of a point and a normal.
import { MOVING, NORMAL, POINT, VOLUMES, WATER } from '../../query-layout';
import { groupOf, sweptHighOf, sweptLowOf, sweptThrough } from '../broadphase/collider';
import { beginTraversal, nextCollider, worldHigh, worldLow } from '../broadphase/traversal';
import { readMove, selectSlot, worldCentre, writeVector } from '../query-slot';
import { add, pmax, pmin, roundingOf, splat, sub } from '../simd';

/** Finds the box round a collider's last move. */
export function findSweptBounds(collider: usize): void {
  selectSlot(0);
  writeVector(POINT, sweptLowOf(collider));
  writeVector(NORMAL, sweptHighOf(collider));
}

/**
 * Finds the box round the last moves of all volumes and moving colliders in a region, and returns their groups.
 * The region has the slot's centre, and its move as a half size.
 */
export function surveyRegion(): i32 {
  selectSlot(0);
  let groups = 0;
  let low = splat(Infinity);
  let high = splat(-Infinity);
  beginTraversal(f32x4.neg(readMove()), readMove(), 0, MOVING | VOLUMES | WATER);
  for (let collider = nextCollider(); collider; collider = nextCollider()) {
    if (!sweptThrough(collider, worldLow, worldHigh)) continue;
    groups |= groupOf(collider);
    low = pmin(low, sweptLowOf(collider));
    high = pmax(high, sweptHighOf(collider));
  }
  // Twice what a traversal allows for rounding, so that none near here finds more.
  const rounding = add(roundingOf(worldCentre()), roundingOf(worldCentre()));
  writeVector(POINT, sub(low, rounding));
  writeVector(NORMAL, add(high, rounding));
  return groups;
}
