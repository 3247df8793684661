// Lists colliders in order of entity, one for each call, so that neither their number nor the trees' shape matters.
import { AXIS, MEASURE, MOVE, RADIUS } from '../exchange';
import { beginQuery, groups, PADDING, sweptHigh, sweptLow } from './candidates';
import { entityOf, sweptThrough } from './collider';
import { normal } from './contact';
import { measure } from './distance';
import { isSeen } from './filter';
import { toWorld } from './frame';
import { dot, scaled, vector } from './lanes';
import { read, readVector, write } from './scratch';
import { beginWalk, firstPartOf, nextCollider, nextTriangle, worldHigh, worldLow } from './tree-walk';
import { lookAtPart } from './view';

/** Metres. A capsule that comes this near to a part touches it. */
const CONVERGED: f32 = 1e-5;
const MOST_ADVANCES = 20;

function beginList(flags: i32, layers: u32, entity: i32): void {
  beginQuery(-1, flags, layers, entity);
  const axis = toWorld(vector(0, f32(read(AXIS)), 0));
  const move = toWorld(readVector(MOVE));
  beginWalk(sweptLow(axis, move), sweptHigh(axis, move), f32(read(RADIUS)) + PADDING, groups);
}

function comesNext(collider: usize, after: u32, found: u32): bool {
  return entityOf(collider) > after && (!found || entityOf(collider) < found) && isSeen(collider);
}

/** The least entity above `after` whose collider's last move may have met the moving capsule, or zero. */
export function nextPassing(after: u32, flags: i32, layers: u32, entity: i32): u32 {
  beginList(flags, layers, entity);
  let found: u32 = 0;
  for (let collider = nextCollider(); collider; collider = nextCollider()) {
    if (comesNext(collider, after, found) && sweptThrough(collider, worldLow, worldHigh)) found = entityOf(collider);
  }
  return found;
}

/** The least entity above `after` that the moving capsule touches, or zero. Answers 1 if it still does at the end. */
export function nextTouched(after: u32, flags: i32, layers: u32, entity: i32): u32 {
  beginList(flags, layers, entity);
  const radius = f32(read(RADIUS));
  const axis = f32(read(AXIS));
  const move = readVector(MOVE);
  let found: u32 = 0;
  for (let collider = nextCollider(); collider; collider = nextCollider()) {
    if (!comesNext(collider, after, found)) continue;
    for (let part = firstPartOf(collider); part; part = nextTriangle()) {
      lookAtPart(part);
      const atEnd = measure(move, axis) < radius;
      if (!atEnd && !passesThrough(radius, axis, move)) continue;
      found = entityOf(collider);
      write(MEASURE, f64(atEnd));
      if (atEnd) break;
    }
  }
  return found;
}

/** Whether the capsule is well inside the part at some time. One that only grazes it would flicker in and out. */
function passesThrough(radius: f32, axis: f32, move: v128): bool {
  let time: f32 = 0;
  for (let advances = 0; advances < MOST_ADVANCES && time < 1; advances++) {
    const gap = measure(scaled(move, time), axis) - (radius - PADDING);
    const closing = -dot(normal, move);
    if (gap <= CONVERGED) return true;
    if (closing <= 0) return false;
    time += gap / closing;
  }
  return false;
}
