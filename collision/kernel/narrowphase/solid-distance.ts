// The distance from the capsule's axis to the current solid: a box or a cylinder (its core), grown by a rounding.
// The maths is along the solid's own axes and in f64, so that a box or a planet kilometres across is still smooth.
import { CYLINDER } from '../../query-layout';
import { kindOf, roundingOfSolid, sizeOf } from '../broadphase/collider';
import { countNarrowphaseTest } from '../counts';
import { add, dot, mul, rotated, scaled, sub, vector, xOf, yOf, zOf } from '../simd';
import { setContact, TOUCHING } from './contact';
import { axisY, collider, fromCapsuleFrame, localX, localY, localZ, setFace, toCapsuleFrame } from './primitive';

/** A sine. The search ends when the gap is this nearly perpendicular to the axis. */
const PERPENDICULAR: f64 = 1e-6;
/** Steps of the search. A box takes about three, and a cylinder's rim about eight. */
const MAX_REFINEMENTS = 32;

// The foot of the axis.
let footX: f64 = 0;
let footY: f64 = 0;
let footZ: f64 = 0;
// From the core to the point of the axis that `findGapAt` last tried.
let gapX: f64 = 0;
let gapY: f64 = 0;
let gapZ: f64 = 0;
let gap: f64 = 0;

/** @rare */
export function distanceToSolid(offset: v128, axis: f32): f32 {
  countNarrowphaseTest();
  const shift = fromCapsuleFrame(offset);
  footX = localX + xOf(shift);
  footY = localY + yOf(shift);
  footZ = localZ + zOf(shift);
  const height = nearestHeight(axis);
  if (gap < TOUCHING) return penetrationOfSolid(axis);

  const normal = vector(f32(gapX / gap), f32(gapY / gap), f32(gapZ / gap));
  const onEdge = chooseFace(normal);
  setContact(toCapsuleFrame(normal), f32(height), onEdge);
  return f32(gap - roundingOfSolid(collider));
}

function beyond(value: f64, half: f64): f64 {
  return value > half ? value - half : value < -half ? value + half : 0;
}

/**
 * Sets the gap from the core to a point on the axis.
 * Returns the gap's part along the axis, which grows with the height.
 */
function findGapAt(height: f64): f64 {
  const x = footX + xOf(axisY) * height;
  const z = footZ + zOf(axisY) * height;
  gapY = beyond(footY + yOf(axisY) * height, sizeOf(collider, 1));
  if (kindOf(collider) === CYLINDER) {
    const out = sqrt(x * x + z * z);
    const share = out > sizeOf(collider, 0) ? 1 - sizeOf(collider, 0) / out : 0;
    gapX = x * share;
    gapZ = z * share;
  } else {
    gapX = beyond(x, sizeOf(collider, 0));
    gapZ = beyond(z, sizeOf(collider, 2));
  }
  gap = sqrt(gapX * gapX + gapY * gapY + gapZ * gapZ);
  return gapX * xOf(axisY) + gapY * yOf(axisY) + gapZ * zOf(axisY);
}

/**
 * Finds the height at which the gap is perpendicular to the axis, by the Illinois method of false position.
 * The top wins a tie.
 */
function nearestHeight(axis: f64): f64 {
  let above = findGapAt(axis);
  if (axis === 0 || above <= PERPENDICULAR * gap) return axis;
  let below = findGapAt(0);
  if (below >= -PERPENDICULAR * gap) return 0;
  let low: f64 = 0;
  let high = axis;
  let height: f64 = 0;
  let previous: f64 = 0;
  for (let i = 0; i < MAX_REFINEMENTS; i++) {
    height = low + ((high - low) * below) / (below - above);
    const lean = findGapAt(height);
    if (abs(lean) <= PERPENDICULAR * gap || gap < TOUCHING) break;
    // An end that stays put twice has its weight halved, so that the search converges from both sides.
    const keep = lean * previous > 0 ? 0.5 : 1.0;
    previous = lean;
    if (lean > 0) high = height;
    else low = height;
    above = lean > 0 ? lean : above * keep;
    below = lean > 0 ? below * keep : lean;
  }
  return height;
}

let facesMet: i32 = 0;
let topFace: v128 = f32x4(0, 0, 0, 0);

/** Sets the face: on an edge, the most upward face that meets there. True on an edge. */
function chooseFace(normal: v128): bool {
  facesMet = 0;
  // A sphere or a capsule has no faces. A rounded border counts as the edge that it replaces.
  if (roundingOfSolid(collider) > 0 && sizeOf(collider, 0) + sizeOf(collider, 2) === 0) {
    meetFace(normal);
  } else if (kindOf(collider) === CYLINDER) {
    meetFace(vector(0, yOf(normal), 0));
    meetFace(vector(xOf(normal), 0, zOf(normal)));
  } else {
    meetFace(vector(0, yOf(normal), 0));
    meetFace(vector(xOf(normal), 0, 0));
    meetFace(vector(0, 0, zOf(normal)));
  }
  setFace(toCapsuleFrame(topFace));
  return facesMet > 1;
}

/** `share` is the part of the contact's normal that one face accounts for. @rare */
function meetFace(share: v128): void {
  const length = sqrt(dot(share, share));
  if (length <= f32(PERPENDICULAR)) return;
  const unit = f32x4.div(share, f32x4.splat(length));
  if (facesMet++ === 0 || dot(unit, axisY) > dot(topFace, axisY)) topFace = unit;
}

/** How far the solid reaches from its own centre along a unit direction. @rare */
function support(n: v128): f64 {
  const x = f64(xOf(n));
  const z = f64(zOf(n));
  const across =
    kindOf(collider) === CYLINDER
      ? sqrt(x * x + z * z) * sizeOf(collider, 0)
      : abs(x) * sizeOf(collider, 0) + abs(z) * sizeOf(collider, 2);
  return across + abs(f64(yOf(n))) * sizeOf(collider, 1) + roundingOfSolid(collider);
}

let shallowest: f64 = 0;

/** The penetration of an axis that meets the core, by the separating axis test. The result is exact for a box. */
function penetrationOfSolid(axis: f32): f32 {
  shallowest = -Infinity;
  tryExit(axisY, axis);
  for (let i = 0, own = vector(1, 0, 0); i < 3; i++, own = rotated(own)) {
    tryExit(own, axis);
    tryExit(rotated(sub(mul(own, rotated(axisY)), mul(rotated(own), axisY))), axis);
  }
  for (let end: f32 = 0; end <= 1; end++) {
    const at = add(vector(f32(footX), f32(footY), f32(footZ)), scaled(axisY, axis * end));
    tryExit(vector(xOf(at), 0, zOf(at)), axis);
  }
  return f32(shallowest);
}

function tryExit(direction: v128, axis: f32): void {
  const length = sqrt(dot(direction, direction));
  if (length < TOUCHING) return;
  for (let sign: f32 = 1; sign >= -1; sign -= 2) {
    const n = scaled(direction, sign / length);
    const lean = dot(n, axisY);
    const distance = xOf(n) * footX + yOf(n) * footY + zOf(n) * footZ + min<f32>(lean * axis, 0) - support(n);
    if (distance <= shallowest) continue;
    shallowest = distance;
    setFace(toCapsuleFrame(n));
    setContact(toCapsuleFrame(n), lean < 0 ? axis : 0, false);
  }
}
