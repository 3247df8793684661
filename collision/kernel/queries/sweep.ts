// Moves a capsule until something blocks it.
//
// Only what would come more than the slop inside the radius blocks, so neither rounding nor the seams between
// triangles catch a capsule that slides along a surface. A blocked capsule stops at its full radius.
import { AXIS, CLEARANCE, ENTITY, RADIUS, SLOP } from '../../query-layout';
import { isOneWay } from '../broadphase/collider';
import { countNarrowphaseTest, countSweep } from '../counts';
import { findCandidates, nextCandidate } from '../midphase/candidates';
import { FOR_SWEEP } from '../midphase/nearby';
import { beatsBest, bestRank, forgetBest, keepContact, keepFace } from '../narrowphase/best-contact';
import { contactPoint, normal } from '../narrowphase/contact';
import { signedDistance } from '../narrowphase/distance';
import { isOnTop } from '../narrowphase/one-way';
import { collider, face, isSolid } from '../narrowphase/primitive';
import { isOverFace, toPlane, UPRIGHT } from '../narrowphase/triangle-distance';
import { readF32, readMove, selectSlot, writeF32, writeI32 } from '../query-slot';
import { add, dot, flipped, pmax, scaled, splat, sub, upright, xOf, yOf } from '../simd';

/** Metres. Advancing stops this near to the surface. */
const CONVERGED: f32 = 1e-5;
/** Metres. Anything but a triangle's face has to come this much nearer, so that a face outranks the seams around it. */
const FACE_FIRST: f32 = 3e-5;
/** A move that closes on a surface at less than this sine runs along it. Well above f32 rounding. */
const GRAZING: f32 = 1e-5;
/** An edge takes about four advances. A sweep that runs out of them stops short, which is safe. */
const MAX_ADVANCES = 20;

/** Runs the first slot's sweep. The result is the time of impact, and the least distance to anything at the start. */
export function sweep(): void {
  selectSlot(0);
  beginSweep();
  findCandidates(FOR_SWEEP, coreRadius(), readF32(AXIS), readMove());
  finishSweep();
}

/** @inline */
export function coreRadius(): f32 {
  return readF32(RADIUS) - readF32(SLOP);
}

/** Writes the result of a sweep that meets nothing. @inline */
export function beginSweep(): void {
  countSweep();
  writeF32(CLEARANCE, coreRadius());
  writeI32(ENTITY, 0);
}

/** Finds the earliest time of impact among the candidates. */
export function finishSweep(): void {
  const core = coreRadius();
  forgetBest(1);
  while (nextCandidate()) {
    if (isSolid) advance(0);
    else meetPlane(core);
  }
}

/** The capsule meets a triangle no sooner than its plane, and then either within the face or at an edge. @inline */
function meetPlane(core: f32): void {
  const move = readMove();
  const axis = readF32(AXIS);
  const halfRise = yOf(face) * axis * 0.5;
  const middle = halfRise - toPlane();
  const gap = abs(middle) - abs(halfRise) - core;
  if (gap <= 0) {
    advance(0);
    return;
  }
  const outwards = flipped(face, splat(middle));
  const closing = -dot(outwards, move);
  if (closing <= gap || gap > bestRank * closing + CONVERGED) return;
  const time = gap / closing;
  const closest = add(scaled(move, time), upright(axis * f32(yOf(outwards) <= UPRIGHT)));
  countNarrowphaseTest();
  if (!isOverFace(closest)) {
    const earliest = (gap + FACE_FIRST) / closing;
    if (earliest <= bestRank) advance(earliest);
  } else if (!isGrazing(closing, move) && beatsBest(time, -closing)) {
    keepFace(time, -closing, stopBefore(time, readF32(SLOP), closing), sub(closest, scaled(outwards, core)), outwards);
  }
}

/** @inline */
function isGrazing(closing: f32, move: v128): bool {
  return closing <= 0 || closing * closing <= GRAZING * GRAZING * dot(move, move);
}

/** The share of the move at which the capsule was at its full radius from a surface that is `depth` inside that now. @inline */
function stopBefore(time: f32, depth: f32, closing: f32): f32 {
  return xOf(pmax(splat(time - depth / closing), splat(0)));
}

/**
 * Conservative advancement: each advance ends on a separating plane, so the capsule cannot pass through the primitive.
 */
function advance(earliest: f32): void {
  const move = readMove();
  const axis = readF32(AXIS);
  const core = coreRadius() - FACE_FIRST;
  let time = earliest;
  for (let advances = 0; time <= bestRank; advances++) {
    const offset = scaled(move, time);
    const distance = signedDistance(offset, axis);
    if (time === 0 && distance < readF32(CLEARANCE)) writeF32(CLEARANCE, distance);
    const closing = -dot(normal, move);
    if (isGrazing(closing, move)) return;
    if (distance - core > CONVERGED && advances < MAX_ADVANCES) {
      time += (distance - core) / closing;
      continue;
    }
    // Of surfaces met at once, the one most opposed to the move is the hit.
    if (!beatsBest(time, -closing) || (isOneWay(collider) && !isOnTop())) return;
    keepContact(
      time,
      -closing,
      stopBefore(time, readF32(RADIUS) - distance, closing),
      contactPoint(offset, distance),
      normal,
    );
    return;
  }
}
