// Moves a capsule until something blocks it.
//
// Only what would come more than the slop inside the radius blocks, so neither rounding nor the seams between
// triangles catch a capsule that slides along a surface. A blocked capsule stops at its full radius.

import { AXIS, CLEARANCE, LEADS, MEASURE, MOVE, RADIUS, SLOP } from '../exchange';
import { beatsBest, bestCollider, bestRank, forgetBest, keepAsBest } from './best';
import { beginQuery, cache, findCandidates, nextCandidate, noteDirection } from './candidates';
import { contactPoint, normal } from './contact';
import { countSweep } from './counts';
import { measure } from './distance';
import { gather } from './gather';
import { dot, scaled, yOf } from './lanes';
import { read, readVector, write } from './scratch';
import { planeOffset } from './triangle-distance';
import { face, isSolid } from './view';

/** Metres. Advancing stops this near to the surface. */
const CONVERGED: f32 = 1e-5;
/** A move that closes on a surface at less than this sine runs along it. Well above f32 rounding. */
const GRAZING: f32 = 1e-5;
/** A face takes two advances and an edge about four. One that runs out stops short, which is safe. */
const MOST_ADVANCES = 20;

let clearance: f32 = 0;

/** Answers with the share of the move that is free, and with the least distance to anything at the start. */
export function sweep(cacheIndex: i32, flags: i32, layers: u32, entity: i32): bool {
  beginQuery(cacheIndex, flags, layers, entity);
  countSweep();
  if (flags & LEADS && cache) gather();
  const radius = f32(read(RADIUS));
  const core = radius - f32(read(SLOP));
  const axis = f32(read(AXIS));
  const move = readVector(MOVE);
  clearance = core;
  forgetBest(1);
  findCandidates(core, axis, move);
  while (nextCandidate()) {
    const earliest: f32 = isSolid ? 0 : timeToPlane(core, axis, move);
    if (earliest <= bestRank) advance(radius, core, axis, move, earliest);
    else if (earliest > 1) noteDirection(scaled(face, copysign<f32>(1, planeOffset())));
  }
  write(CLEARANCE, clearance);
  return bestCollider !== 0;
}

/** The share of the move after which the core meets the triangle's plane, and so the soonest that it can be blocked. */
function timeToPlane(core: f32, axis: f32, move: v128): f32 {
  const halfRise = yOf(face) * axis * 0.5;
  const middle = planeOffset() + halfRise;
  const gap = abs(middle) - abs(halfRise) - core;
  if (gap <= 0) return 0;
  const closing = -copysign<f32>(1, middle) * dot(face, move);
  return closing > gap ? gap / closing : Infinity;
}

/** Newton's method: each advance ends on a separating plane, so it cannot pass through the part. */
function advance(radius: f32, core: f32, axis: f32, move: v128, earliest: f32): void {
  const leastClosing = GRAZING * sqrt(dot(move, move));
  let time = earliest;
  for (let advances = 0; time <= bestRank; advances++) {
    const offset = scaled(move, time);
    const distance = measure(offset, axis);
    if (advances === 0) {
      noteDirection(normal);
      if (earliest === 0 && distance < clearance) clearance = distance;
    }
    const closing = -dot(normal, move);
    if (closing <= leastClosing) return;
    if (distance - core > CONVERGED && advances < MOST_ADVANCES) {
      time += (distance - core) / closing;
      continue;
    }
    // Of surfaces met at once, the one most opposed to the move blocks it.
    if (beatsBest(time, -closing)) {
      keepAsBest(time, -closing, contactPoint(offset, distance), normal);
      write(MEASURE, max<f32>(time - max<f32>(radius - distance, 0) / closing, 0));
    }
    return;
  }
}
