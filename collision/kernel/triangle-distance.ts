// The distance from the probe's axis to the triangle in view.
import { setNearest, TOUCHING } from './contact';
import {
  add,
  all,
  allOfLane,
  allThree,
  allX,
  allY,
  allZ,
  clamp,
  dots,
  firstLanes,
  leastLane,
  most,
  mul,
  rotated,
  scaled,
  sub,
  vector,
  xOf,
  yOf,
} from './lanes';
import { face, xs, ys, zs } from './view';

/** The sine of the angle within which rounding hides which side of an edge a point is on. */
const EDGE_DOUBT: f32 = 4e-7;
/** Square metres. Stands in for the length of an edge that has none. */
const NO_LENGTH: f32 = 1e-30;
/** A face tilted less than this (a sine) is upright, and is measured from the top of the axis. */
const UPRIGHT: f32 = 1e-6;

/** The signed distance of the probe's centre from the triangle's plane. */
export function planeOffset(): f32 {
  return -xOf(dots(face, xs, ys, zs));
}

export function measureTriangle(offset: v128, axis: f32): f32 {
  const x = sub(xs, allX(offset));
  const y = sub(ys, allY(offset));
  const z = sub(zs, allZ(offset));

  const foot = -xOf(dots(face, x, y, z));
  const head = foot + yOf(face) * axis;
  const side = copysign<f32>(1, foot + head);
  const fromFoot = side * yOf(face) > UPRIGHT;
  const toPlane = side * (fromFoot ? foot : head);
  const height: f32 = fromFoot ? 0 : axis;

  const pierces = foot * head < 0;
  const overFace = isOverFace(x, sub(y, all(pierces ? (axis * foot) / (foot - head) : height)), z);
  const toEdge = overFace ? toPlane : measureEdges(x, y, z, axis);
  if (!overFace && toEdge >= TOUCHING) return toEdge;
  setNearest(allThree(f32x4.eq(face, all(0))) ? vector(1, 0, 0) : scaled(face, side), height, !overFace);
  return min(toPlane, toEdge);
}

/** Whether the origin is clearly inside all three edges. A sliver too thin to tell is left to its edges. */
function isOverFace(x: v128, y: v128, z: v128): bool {
  const ex = sub(rotated(x), x);
  const ey = sub(rotated(y), y);
  const ez = sub(rotated(z), z);
  const inside = dots(face, sub(mul(y, ez), mul(z, ey)), sub(mul(z, ex), mul(x, ez)), sub(mul(x, ey), mul(y, ex)));
  const doubt = scaled(mul(taxicab(x, y, z), taxicab(ex, ey, ez)), EDGE_DOUBT);
  return allThree(f32x4.gt(inside, doubt));
}

function taxicab(x: v128, y: v128, z: v128): v128 {
  return add(add(f32x4.abs(x), f32x4.abs(y)), f32x4.abs(z));
}

/** The three edges at once, a lane each. */
function measureEdges(x: v128, y: v128, z: v128, axis: f32): f32 {
  const zero = all(0);
  const one = all(1);
  const top = all(axis);
  const ex = sub(rotated(x), x);
  const ey = sub(rotated(y), y);
  const ez = sub(rotated(z), z);
  const flatLength = most(add(mul(ex, ex), mul(ez, ez)), all(NO_LENGTH));
  const flatAlong = f32x4.neg(add(mul(x, ex), mul(z, ez)));

  // Seen from above, the axis is a point. The edge's nearest point to that picks a height on the axis,
  // and the edge's nearest point to that height is the answer.
  let height = zero;
  if (axis > 0) height = clamp(add(y, mul(ey, clamp(f32x4.div(flatAlong, flatLength), zero, one))), zero, top);
  const along = clamp(f32x4.div(add(flatAlong, mul(sub(height, y), ey)), add(flatLength, mul(ey, ey))), zero, one);

  const edgeY = add(y, mul(along, ey));
  height = clamp(edgeY, zero, top);
  const dx = add(x, mul(along, ex));
  const dy = sub(edgeY, height);
  const dz = add(z, mul(along, ez));
  const squares = add(add(mul(dx, dx), mul(dy, dy)), mul(dz, dz));
  const nearest = leastLane(squares);
  const lane = ctz(i32x4.bitmask(f32x4.eq(squares, nearest)));
  const distance = sqrt(xOf(nearest));

  const towards = firstLanes(allOfLane(dx, lane), allOfLane(dy, lane), allOfLane(dz, lane));
  setNearest(scaled(towards, -1 / distance), xOf(allOfLane(height, lane)), true);
  return distance;
}
