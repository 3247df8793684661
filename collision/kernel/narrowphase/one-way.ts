// The contact filter of one-way colliders. A primitive exists only for a foot that begins its query above the primitive's
// top, so a capsule that is part of the way through needs no memory of how it came there.

import { CYLINDER, DROPS, FLAGS, ONE_WAY_DEPTH, RADIUS } from '../../query-layout';
import { boundingHalfOf, kindOf, roundingOfSolid, scaleOf } from '../broadphase/collider';
import { readF32, readI32 } from '../query-slot';
import { dot, flipped, splat, sub, xOf, yOf, zOf } from '../simd';
import { normal, onEdge } from './contact';
import { signedDistance } from './distance';
import { axisY, collider, face, isSolid, localCentre } from './primitive';
import { toPlane } from './triangle-distance';

/** The least `y` of a top's normal: slopes of up to 60 degrees. */
const MIN_TOP_Y: f32 = 0.5;
/** A cosine. A foot that rests on an edge at this angle to the face is still a little above the depth that lets it through. */
const MIN_EDGE_COSINE: f32 = f32(1 - 0.9 * ONE_WAY_DEPTH);

/** Whether the query sees the current primitive, which is one-way. @rare */
export function beginsAbove(): bool {
  if (readI32(FLAGS) & DROPS) return false;
  const height = readF32(RADIUS) * f32(1 - ONE_WAY_DEPTH);
  if (!isSolid) return isAboveTriangle(height);
  if (roundingOfSolid(collider) > 0) return isAboveCurve(height);
  const faces = facesBelow(height);
  return kindOf(collider) === CYLINDER && abs(yOf(axisY)) < MIN_TOP_Y ? isAboveCurve(height) : faces !== 0;
}

/** Only a triangle's front is a top, or the floor of a hollow slab would catch a foot. */
function isAboveTriangle(height: f32): bool {
  const scale = scaleOf(collider);
  // A mirror reverses the corners' order.
  const front = copysign<f32>(1, xOf(scale) * yOf(scale) * zOf(scale));
  return front * yOf(face) >= MIN_TOP_Y && -front * toPlane() >= height;
}

/** A bit for each axis of a solid's box that has a top whose plane is at least `height` below the foot's centre. */
function facesBelow(height: f32): i32 {
  const heights = sub(flipped(localCentre, axisY), boundingHalfOf(collider));
  const tops = f32x4.ge(f32x4.abs(axisY), splat(MIN_TOP_Y));
  return i32x4.bitmask(v128.and(tops, f32x4.ge(heights, splat(height)))) & 7;
}

function isAboveCurve(height: f32): bool {
  return signedDistance(splat(0), 0) >= height && yOf(normal) > 0;
}

/** Whether the last distance test's contact, on a one-way collider, is on a top and not on a side. @rare */
export function isOnTop(): bool {
  return yOf(normal) >= MIN_TOP_Y && (!onEdge || abs(dot(normal, face)) >= MIN_EDGE_COSINE);
}
