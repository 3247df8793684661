// The distance from the capsule's axis to the current triangle.
import { errorBoundOf } from '../broadphase/collider';
import { countNarrowphaseTest } from '../counts';
import { edgesOf, NO_LENGTH, planesOf } from '../midphase/triangle';
import {
  add,
  allThree,
  clamp,
  dots,
  firstLanes,
  flipped,
  minLane,
  mul,
  pmax,
  scaled,
  splat,
  splatLane,
  splatX,
  splatY,
  splatZ,
  sub,
  upright,
  vector,
  xOf,
  yOf,
} from '../simd';
import { setContact, TOUCHING } from './contact';
import { collider, face, localCentre, needsTurning, primitive, xs, ys, zs } from './primitive';

/** The sine of the angle within which rounding hides which side of an edge a point is on. */
const EDGE_ERROR_BOUND: f32 = 4e-7;
/** A face tilted less than this (a sine) is upright, and is measured from the top of the axis. */
export const UPRIGHT: f32 = 1e-6;

/** How far the triangle's plane is from the capsule's centre, along its normal. @inline */
export function toPlane(): f32 {
  return xOf(dots(face, xs, ys, zs));
}

export function distanceToTriangle(offset: v128, axis: f32): f32 {
  const foot = -xOf(dots(face, sub(xs, splatX(offset)), sub(ys, splatY(offset)), sub(zs, splatZ(offset))));
  const head = foot + yOf(face) * axis;
  const outwards = flipped(face, splat(foot + head));
  const height = axis * f32(yOf(outwards) <= UPRIGHT);

  const pierces = foot * head < 0;
  const overFace = isOverFace(add(offset, upright(pierces ? (axis * foot) / (foot - head) : height)));
  const toEdge: f32 = overFace ? Infinity : distanceToEdges(offset, axis);
  if (!overFace && toEdge >= TOUCHING) return toEdge;
  const toFace = copysign<f32>(1, foot + head) * (height > 0 ? head : foot);
  setContact(allThree(f32x4.eq(face, splat(0))) ? vector(1, 0, 0) : outwards, height, !overFace);
  return min(toFace, toEdge);
}

/** Whether a point is inside all three edges. A sliver too thin to tell is left to its edges. @inline */
export function isOverFace(point: v128): bool {
  if (needsTurning) return isExactlyOverFace(point);
  const beyond = sub(
    dots(add(localCentre, point), planesOf(primitive, 0), planesOf(primitive, 1), planesOf(primitive, 2)),
    planesOf(primitive, 3),
  );
  const errorBound = errorBoundOf(collider) + TOUCHING;
  if (allThree(f32x4.lt(beyond, splat(-errorBound)))) return true;
  return allThree(f32x4.le(beyond, splat(errorBound))) && isExactlyOverFace(point);
}

/** @rare */
function isExactlyOverFace(point: v128): bool {
  countNarrowphaseTest();
  const x = sub(xs, splatX(point));
  const y = sub(ys, splatY(point));
  const z = sub(zs, splatZ(point));
  const ex = edgesOf(x);
  const ey = edgesOf(y);
  const ez = edgesOf(z);
  const inside = dots(face, sub(mul(y, ez), mul(z, ey)), sub(mul(z, ex), mul(x, ez)), sub(mul(x, ey), mul(y, ex)));
  const errorBound = scaled(mul(taxicab(x, y, z), taxicab(ex, ey, ez)), EDGE_ERROR_BOUND);
  return allThree(f32x4.gt(inside, errorBound));
}

function taxicab(x: v128, y: v128, z: v128): v128 {
  return add(add(f32x4.abs(x), f32x4.abs(y)), f32x4.abs(z));
}

/** The distance to the nearest edge. All three edges are tested at once, a lane each. */
export function distanceToEdges(offset: v128, axis: f32): f32 {
  countNarrowphaseTest();
  const zero = splat(0);
  const one = splat(1);
  const top = splat(axis);
  const x = sub(xs, splatX(offset));
  const y = sub(ys, splatY(offset));
  const z = sub(zs, splatZ(offset));
  const ex = edgesOf(xs);
  const ey = edgesOf(ys);
  const ez = edgesOf(zs);
  const flatLength = pmax(add(mul(ex, ex), mul(ez, ez)), splat(NO_LENGTH));
  const flatAlong = sub(zero, add(mul(x, ex), mul(z, ez)));

  // Seen from above, the axis is a point. The edge's nearest point to that picks a height on the axis,
  // and the edge's nearest point to that height is the closest of all.
  let height = zero;
  if (axis > 0) height = clamp(add(y, mul(ey, clamp(f32x4.div(flatAlong, flatLength), zero, one))), zero, top);
  const along = clamp(f32x4.div(add(flatAlong, mul(sub(height, y), ey)), add(flatLength, mul(ey, ey))), zero, one);

  const edgeY = add(y, mul(along, ey));
  height = clamp(edgeY, zero, top);
  const dx = add(x, mul(along, ex));
  const dy = sub(edgeY, height);
  const dz = add(z, mul(along, ez));
  const squares = add(add(mul(dx, dx), mul(dy, dy)), mul(dz, dz));
  const closest = minLane(squares);
  const lane = ctz(i32x4.bitmask(f32x4.eq(squares, closest)));
  const distance = sqrt(xOf(closest));

  const towards = firstLanes(splatLane(dx, lane), splatLane(dy, lane), splatLane(dz, lane));
  setContact(scaled(towards, -1 / distance), xOf(splatLane(height, lane)), true);
  return distance;
}
