// The contact filter of one-way colliders. A primitive exists only for a foot that begins its query above the primitive's
// top, so a capsule that is part of the way through needs no memory of how it came there.
//
// A foot on a crest (a ridge, an apex, the head of a ramp) is too low for the plane of any face that meets there. To one
// primitive, that foot looks the same as a foot that is passing through the next face of a slope, beside their seam. So
// crests wait for a second pass over the candidates, which is made only if the first found the foot in no top.

import { CYLINDER, DROPS, FLAGS, ONE_WAY_DEPTH, RADIUS } from '../../query-layout';
import { boundingHalfOf, kindOf, roundingOfSolid, scaleOf } from '../broadphase/collider';
import { readF32, readI32 } from '../query-slot';
import { dot, flipped, splat, sub, xOf, yOf, zOf } from '../simd';
import { normal, onEdge } from './contact';
import { signedDistance } from './distance';
import { axisY, collider, face, isGentle, isSolid, localCentre } from './primitive';
import { toPlane } from './triangle-distance';

/** The least `y` of a top's normal: slopes of up to 60 degrees. */
const MIN_TOP_Y: f32 = 0.5;
/** A cosine. A foot that rests on an edge at this angle to the face is still a little above the depth that lets it through. */
const MIN_EDGE_COSINE: f32 = f32(1 - 0.9 * ONE_WAY_DEPTH);

let isCrestPass: bool = false;
let isCrestWaiting: bool = false;
let isFootInTop: bool = false;

/**
 * Whether the query sees the current primitive, which is one-way.
 * With `ignoresSteep` a steep top hides no crest, because the cull may have left that top out.
 * @rare */
export function beginsAbove(ignoresSteep: bool): bool {
  if (readI32(FLAGS) & DROPS) return false;
  const height = readF32(RADIUS) * f32(1 - ONE_WAY_DEPTH);
  if (isAboveTop(height)) return true;
  if (!isAboveTop(0)) return false;
  const distance = signedDistance(splat(0), 0);
  // A foot that is `height` above a face is this far above the face's nearest point.
  if (distance >= height) return distance * yOf(normal) >= height * abs(yOf(face)) && admitCrest();
  if (!ignoresSteep || isGentle()) isFootInTop = true;
  return false;
}

/** Whether crests count in this pass. If not, asks for the pass in which they do. */
function admitCrest(): bool {
  isCrestWaiting = true;
  return isCrestPass;
}

/** Ends a pass that has met a one-way primitive. True if the candidates have to be handed out again, for the crests. @rare */
export function beginCrestPass(): bool {
  isCrestPass = isCrestWaiting && !isFootInTop && !isCrestPass;
  isCrestWaiting = isFootInTop = false;
  return isCrestPass;
}

/** Whether the foot's centre is at least `height` above the plane of one of the current primitive's tops. */
function isAboveTop(height: f32): bool {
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
  if (yOf(normal) < MIN_TOP_Y) return false;
  if (!onEdge || abs(dot(normal, face)) >= MIN_EDGE_COSINE) return true;
  // Every normal of a crest is at least as upright as the steepest face that meets there.
  return yOf(normal) >= MIN_EDGE_COSINE * abs(yOf(face)) && admitCrest();
}
