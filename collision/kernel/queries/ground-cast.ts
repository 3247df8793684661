// Lowers a sphere on to the level's gentler faces, passing through the steep ones.
import { HIGHEST_EDGE, RADIUS, REACH, SLOP } from '../../query-layout';
import { isOneWay } from '../broadphase/collider';
import { UNDERFOOT } from '../cache/flat-floor';
import { countNarrowphaseTest } from '../counts';
import { findCandidates, nextCandidate } from '../midphase/candidates';
import { FOR_ANY } from '../midphase/nearby';
import {
  beatsBest,
  bestCollider,
  bestRank,
  forgetBest,
  isBest,
  keepContact,
  keepFace,
} from '../narrowphase/best-contact';
import { contactPoint, normal, onEdge } from '../narrowphase/contact';
import { signedDistance } from '../narrowphase/distance';
import { isOnTop } from '../narrowphase/one-way';
import { collider, face, isGentle, isSolid, xs, ys, zs } from '../narrowphase/primitive';
import { distanceToEdges, isOverFace } from '../narrowphase/triangle-distance';
import { readF32 } from '../query-slot';
import { dot, dots, flipped, scaled, splatY, sub, upright, xOf, yOf } from '../simd';

/**
 * Metres. Advancing stops this near to the surface.
 * Tighter than a sweep's, since it sets the height at which a character stands.
 */
const CONVERGED: f32 = 2e-6;
const MAX_ADVANCES = 20;
/** Contacts within this many slops of the sphere's widest are on its side. A wall can be one slop in. */
const SIDE_SLOPS: f32 = 1.5;
/** Metres. Of the faces that share an edge, this much favours the one most like the contact. */
const FACE_PREFERENCE: f32 = 2e-4;

/** In radii: how far down the second look goes. */
const NEARBY: f32 = 0.04;

/**
 * The result is how far the sphere falls, at most `REACH`, and negative if the sphere has to rise.
 * `underfoot` says that the candidates within `UNDERFOOT` have been taken up.
 * @inline */
export function finishGroundCast(underfoot: bool): void {
  forgetBest(readF32(REACH));
  if (underfoot) lowerOnCandidates(readF32(RADIUS));
  if (!underfoot || bestRank > UNDERFOOT) lookFurther(readF32(RADIUS));
}

/** Any contact bounds the search, so the whole reach is looked through only where there is none nearby. @rare */
function lookFurther(radius: f32): void {
  if (!bestCollider) {
    lookDown(radius, min(NEARBY * radius, bestRank));
    if (bestRank <= NEARBY * radius) return;
  }
  lookDown(radius, bestRank);
}

function lookDown(radius: f32, depth: f32): void {
  findCandidates(FOR_ANY, radius, 0, upright(-max<f32>(depth, 0)));
  lowerOnCandidates(radius);
}

function lowerOnCandidates(radius: f32): void {
  while (nextCandidate(true)) {
    if (isBest()) continue;
    if (isSolid) advanceSphere(radius, 0);
    else if (isGentle()) lowerOnPlane(radius);
  }
}

/** The sphere meets a triangle no sooner than its plane, and then either within the face or at an edge. @inline */
function lowerOnPlane(radius: f32): void {
  const upwards = flipped(face, splatY(face));
  const fall = -(xOf(dots(upwards, xs, ys, zs)) + radius) / yOf(upwards);
  if (fall > bestRank) return;
  const centre = upright(-fall);
  const point = sub(centre, scaled(upwards, radius));
  countNarrowphaseTest();
  if (!isOverFace(centre)) advanceSphere(radius, fall);
  else if (yOf(point) <= 0 && beatsBest(fall, 0)) keepFace(fall, 0, fall, point, upwards);
}

/** Lowers the sphere on to an edge or a solid by conservative advancement, as in a sweep. */
function advanceSphere(radius: f32, earliest: f32): void {
  let fall = earliest;
  for (let advances = 0; advances < MAX_ADVANCES; advances++) {
    const offset = upright(-fall);
    const distance = isSolid ? signedDistance(offset, 0) : distanceToEdges(offset, 0);
    if (!(yOf(normal) > 0)) return;
    // A solid's search starts where the sphere is, which may be too low.
    if (distance - radius <= CONVERGED && (!isSolid || advances > 0 || distance - radius >= -CONVERGED)) {
      if (isGentle()) offer(radius, fall, contactPoint(offset, distance));
      return;
    }
    fall += (distance - radius) / yOf(normal);
    if (fall > bestRank) return;
  }
}

function offer(radius: f32, fall: f32, point: v128): void {
  if (yOf(point) > 0 || (isOneWay(collider) && !isOnTop())) return;
  let rank = fall;
  if (onEdge) {
    const widest = radius - SIDE_SLOPS * readF32(SLOP);
    const outwards = f32x4.replace_lane(point, 1, 0);
    if (dot(outwards, outwards) > widest * widest || yOf(point) > readF32(HIGHEST_EDGE)) return;
    rank += FACE_PREFERENCE * max<f32>(1 - dot(flipped(face, splatY(face)), normal), 0);
  }
  if (beatsBest(rank, f32(onEdge))) keepContact(rank, f32(onEdge), fall, point, upright(1));
}
