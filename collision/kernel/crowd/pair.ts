// The geometry of two agents. Each of a pair computes it alone, and gets the mirror image of the other's result.
import { COLLIDES, HALF_AXIS, LAYERS, MASK, RADIUS, SKIN, TRAITS, TURNED } from '../../agent-layout';
import { add, clamp, dot, larger, scaled, smaller, splat, sub, unit, upright } from '../simd';
import { bitsOf, numberOf, upOf } from './agent';

/** Metres. Axes nearer than this have no direction between them. */
export const COINCIDENT: f32 = 1e-6;
/** The squared sine of the angle below which two axes are parallel. */
const PARALLEL: f32 = 1e-6;
/** Metres. Advancing stops this near to the other capsule. */
const CONVERGED: f32 = 1e-5;
/** A grazing hit takes about a dozen advances. A search that runs out of them stops short, which is safe. */
const MAX_ADVANCES = 24;
/** A move that closes at less than this sine runs along the other capsule. */
export const GRAZING: f32 = 1e-5;
export const MISS: f32 = 2;

/** The unit direction from the other axis to the agent's, from the last distance test. Zero if the axes meet. */
export let normal: v128 = f32x4(0, 0, 0, 0);

/** @inline */
export function blockEachOther(agent: usize, other: usize): bool {
  const collide = bitsOf(agent, TRAITS) & bitsOf(other, TRAITS) & COLLIDES;
  return (
    (collide &
      i32((bitsOf(agent, MASK) & bitsOf(other, LAYERS)) !== 0) &
      i32((bitsOf(other, MASK) & bitsOf(agent, LAYERS)) !== 0)) !==
    0
  );
}

/** The distance that two axes keep. @inline */
export function widthOf(agent: usize, other: usize): f32 {
  return numberOf(agent, RADIUS) + numberOf(other, RADIUS) + larger(numberOf(agent, SKIN), numberOf(other, SKIN));
}

/** The distance between two axes whose centres are `offset` apart. Sets `normal`. @inline */
export function axisDistance(agent: usize, other: usize, offset: v128): f32 {
  let between: v128;
  if ((bitsOf(agent, TRAITS) | bitsOf(other, TRAITS)) & TURNED) {
    between = betweenSegments(agent, other, offset);
  } else {
    const both = upright(numberOf(agent, HALF_AXIS) + numberOf(other, HALF_AXIS));
    between = sub(offset, clamp(offset, f32x4.neg(both), both));
  }
  const distance = sqrt(dot(between, between));
  normal = v128.and(f32x4.div(between, splat(distance)), f32x4.ge(splat(distance), splat(COINCIDENT)));
  return distance;
}

/** The vector between the closest points of two axes that may point any way. @rare */
function betweenSegments(agent: usize, other: usize, offset: v128): v128 {
  const mine = add(offset, scaled(upOf(agent), closestOnAxis(agent, other, offset)));
  return sub(mine, scaled(upOf(other), within(dot(mine, upOf(other)), numberOf(other, HALF_AXIS))));
}

/** How far up from an agent's centre its axis comes closest to the other's. */
export function closestOnAxis(agent: usize, other: usize, offset: v128): f32 {
  const myHalf = numberOf(agent, HALF_AXIS);
  const cosine = dot(upOf(agent), upOf(other));
  const alongMine = dot(offset, upOf(agent));
  const alongTheirs = dot(offset, upOf(other));
  const sineSquared: f32 = 1 - cosine * cosine;
  const first = within(sineSquared > PARALLEL ? (cosine * alongTheirs - alongMine) / sineSquared : -alongMine, myHalf);
  return within(within(alongTheirs + first * cosine, numberOf(other, HALF_AXIS)) * cosine - alongMine, myHalf);
}

/** @inline */
function within(value: f32, half: f32): f32 {
  return smaller(larger(value, -half), half);
}

/**
 * The share of a relative move at which two axes come within `width`, or `MISS`, by conservative advancement.
 * `normal` is left as that of the contact or, on a miss, of a plane that separates the two all along the move.
 */
export function timeOfImpact(agent: usize, other: usize, offset: v128, move: v128, width: f32): f32 {
  const grazing = GRAZING * sqrt(dot(move, move));
  let time: f32 = 0;
  let earlier = splat(0);
  for (let advances = 0; advances < MAX_ADVANCES; advances++) {
    const gap = axisDistance(agent, other, add(offset, scaled(move, time))) - width;
    const closing = -dot(normal, move);
    if (closing <= grazing) {
      if (advances > 0) squareUp(earlier, move);
      return MISS;
    }
    if (gap <= CONVERGED) return time;
    time += gap / closing;
    if (time > 1) return MISS;
    earlier = normal;
  }
  return time;
}

/**
 * Sets `normal` to that of the closest approach:
 * the blend of an earlier normal and the present one that is square to the move.
 */
function squareUp(earlier: v128, move: v128): void {
  normal = unit(sub(scaled(earlier, dot(normal, move)), scaled(normal, dot(earlier, move))));
}

/** The distance between two axes along a unit direction. */
export function distanceAlong(agent: usize, other: usize, offset: v128, direction: v128): f32 {
  const mine = abs(dot(direction, upOf(agent))) * numberOf(agent, HALF_AXIS);
  return dot(direction, offset) - (mine + abs(dot(direction, upOf(other))) * numberOf(other, HALF_AXIS));
}
