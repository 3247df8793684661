// Lists colliders in order of entity, one for each call, so that neither their number nor the trees' shape matters.
import { AXIS, RADIUS, TIME_OR_DISTANCE } from '../../query-layout';
import { entityOf, sweptThrough } from '../broadphase/collider';
import { nextCollider, worldHigh, worldLow } from '../broadphase/traversal';
import { findCandidates, nextCandidate } from '../midphase/candidates';
import { FOR_ANY, PADDING, traverseNearby } from '../midphase/nearby';
import { normal } from '../narrowphase/contact';
import { signedDistance } from '../narrowphase/distance';
import { collider } from '../narrowphase/primitive';
import { passesFilter, readF32, readMove, selectSlot, writeF32 } from '../query-slot';
import { dot, scaled } from '../simd';

/** Metres. A capsule that comes this near to a primitive touches it. */
const CONVERGED: f32 = 1e-5;
const MAX_ADVANCES = 20;

function comesNext(collider: usize, after: u32, found: u32): bool {
  return entityOf(collider) > after && (!found || entityOf(collider) < found) && passesFilter(collider);
}

/** The least entity above `after` whose collider's last move may have met the moving capsule, or zero. */
export function nextPassing(after: u32): u32 {
  selectSlot(0);
  traverseNearby();
  let found: u32 = 0;
  for (let collider = nextCollider(); collider; collider = nextCollider()) {
    if (comesNext(collider, after, found) && sweptThrough(collider, worldLow, worldHigh)) found = entityOf(collider);
  }
  return found;
}

/** The least entity above `after` that the moving capsule touches, or zero. The slot's distance becomes 1 if they still touch at the end. */
export function nextTouched(after: u32): u32 {
  selectSlot(0);
  const radius = readF32(RADIUS);
  const axis = readF32(AXIS);
  const move = readMove();
  let found: u32 = 0;
  let stays = false;
  findCandidates(FOR_ANY, radius, axis, move);
  while (nextCandidate()) {
    const entity = entityOf(collider);
    if (entity === found ? stays : !comesNext(collider, after, found)) continue;
    const atEnd = signedDistance(move, axis) < radius;
    if (!atEnd && !passesThrough(radius, axis, move)) continue;
    found = entity;
    stays = atEnd;
  }
  writeF32(TIME_OR_DISTANCE, f32(stays));
  return found;
}

/**
 * Whether the capsule is well inside the primitive at some time. A capsule that only grazed would flicker in and out.
 */
function passesThrough(radius: f32, axis: f32, move: v128): bool {
  let time: f32 = 0;
  for (let advances = 0; advances < MAX_ADVANCES && time < 1; advances++) {
    const gap = signedDistance(scaled(move, time), axis) - (radius - PADDING);
    const closing = -dot(normal, move);
    if (gap <= CONVERGED) return true;
    if (closing <= 0) return false;
    time += gap / closing;
  }
  return false;
}
