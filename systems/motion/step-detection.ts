// Tells the top of a step from a seam, a hidden face or the middle of a steep slope.
import type { Filter } from '../../collision/filter';
import { Hit, Shape } from '../../collision/shapes';
import { ColliderFlag } from '../../components/collider-state';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import { hasWalkableFace, isFloor, isGentle, isNeverFloor } from './floor/slopes';

/** Metres by which a step may exceed `stepHeight`, so that one of exactly that height never hangs on rounding. */
export const STEP_TOLERANCE = 1e-3;
/** The longest move, in radii, that is judged at once. No tread worth standing on fits within it. */
export const STEP_PROBE_RADII = 0.25;
/**
 * How far above a point, in radii, `isTop` looks for a surface that rises from there.
 * A much narrower ledge supports nobody.
 */
const TOP_CHECK = 0.3;
/** How far short of an edge, in slops, to look for the ground that leads up to it. */
const APPROACH = 3;

/** The cosine of the slant beyond which a ceiling is more of a leaning wall: 25 degrees. */
const LEVEL_CEILING = 0.9;

const ball = new Shape();
const foot = new Shape();
const heel = new Shape();
const needle = new Shape();
const at = new Vec3();
const vertical = new Vec3();
const towards = new Vec3();
const inwards = new Vec3();
const found = new Hit();

/** Whether nothing rises from the point of a hit more steeply than a floor may. */
export function isTop(m: Mover, filter: Filter, hit: Hit): boolean {
  if (isNeverFloor(hit)) return false;
  ball.lift = TOP_CHECK * m.radius;
  ball.radius = ball.lift * hit.minWalkableNormalY;
  return !m.probe.findDeepest(filter, ball, hit.point, found);
}

/** Whether a hit is at most a step above the floor, on something that may be stepped on. */
export function isWithinStep(m: Mover, hit: Hit): boolean {
  if (hit.isCharacter) return false;
  const steppable = (m.components.ColliderState.flags[hit.entity] & ColliderFlag.NoStepping) === 0;
  return hit.point.y <= m.floor.point.y + (steppable ? m.profile.stepHeight : 0) + STEP_TOLERANCE;
}

/**
 * Whether a contact is with an edge that a walker may not mount, though its round foot would roll over it:
 * one that is more than a step high, or that has no room above it.
 */
export function isBarrier(m: Mover, filter: Filter, hit: Hit): boolean {
  if (!hit.onEdge || hit.point.y <= m.floor.point.y + STEP_TOLERANCE) return false;
  if (isGentle(hit)) return !isWithinStep(m, hit) && !hasApproach(m, filter, hit);
  measureFromRiser(m, filter, hit);
  return !isWithinStep(m, hit) || !hasHeadroom(m, filter, hit.point);
}

/** Sets `at` to just short of the point of a hit. False if the hit is straight below. */
function backOff(m: Mover, hit: Hit): boolean {
  const back = APPROACH * m.capsule.slop;
  towards.x = hit.normal.x;
  towards.z = hit.normal.z;
  if (!towards.normalize()) return false;
  at.x = hit.point.x + towards.x * back;
  at.y = hit.point.y + back;
  at.z = hit.point.z + towards.z * back;
  return true;
}

/** Whether walkable ground leads up to an edge. Such an edge is part of a slope, however far above the last floor. */
function hasApproach(m: Mover, filter: Filter, hit: Hit): boolean {
  if (!backOff(m, hit)) return true;
  const back = APPROACH * m.capsule.slop;
  vertical.y = -back - back / hit.minWalkableNormalY;
  return castNeedle(m, filter, at, vertical, found) && hasWalkableFace(found);
}

/**
 * Moves `m.floor.point` to the bottom of the riser at a hit.
 * On a slope the foot is above or below there, and a step is as high as its riser.
 */
export function measureFromRiser(m: Mover, filter: Filter, hit: Hit): void {
  const { floor } = m;
  const errorBound = 2 * m.capsule.radius * (Math.abs(floor.slopeX) + Math.abs(floor.slopeZ));
  const height = hit.point.y - floor.point.y;
  if (
    floor.onEdge ||
    hit.isCharacter ||
    errorBound < STEP_TOLERANCE ||
    height > m.profile.stepHeight + errorBound ||
    !backOff(m, hit)
  )
    return;
  vertical.y = floor.point.y - errorBound - at.y;
  if (
    vertical.y >= 0 ||
    !castNeedle(m, filter, at, vertical, found) ||
    !isFloor(found) ||
    found.point.y > floor.point.y + errorBound
  )
    return;
  floor.point.y = found.point.y;
  floor.onEdge = true;
}

/**
 * Whether a steep face that the foot has met rises past a step's height within a radius, with no ledge on the way.
 * A few needles tell that much sooner than `findTop` can.
 */
export function risesPastStep(m: Mover, filter: Filter, hit: Hit): boolean {
  if (hit.onEdge || hit.normal.y <= 0) return false;
  towards.x = -hit.normal.x;
  towards.z = -hit.normal.z;
  if (!towards.normalize()) return false;
  inwards.x = towards.x * m.radius;
  inwards.z = towards.z * m.radius;
  at.copy(hit.point);
  at.y = m.floor.point.y + m.profile.stepHeight + STEP_TOLERANCE + m.profile.skin;
  if (!castNeedle(m, filter, at, inwards, found)) return false;
  vertical.y = hit.point.y - at.y;
  for (let left = found.fraction - TOP_CHECK; left > 0; left -= TOP_CHECK) {
    at.x += inwards.x * TOP_CHECK;
    at.z += inwards.z * TOP_CHECK;
    if (!castNeedle(m, filter, at, vertical, found) || isFloor(found)) return false;
  }
  return true;
}

/**
 * Whether the character could stand on a point.
 * A walker would otherwise climb part of the way into a gap that is too low.
 */
export function hasHeadroom(m: Mover, filter: Filter, point: Vec3): boolean {
  at.copy(point);
  at.y += m.radius;
  vertical.y = m.height + m.profile.skin - m.radius;
  // Under a slanted ceiling there may be room a little to the side, which only the lift can tell.
  return !castNeedle(m, filter, at, vertical, found) || (!found.onEdge && -found.normal.y < LEVEL_CEILING);
}

/** Sweeps a sphere so small that it is nearly a ray. */
export function castNeedle(m: Mover, filter: Filter, from: Vec3, move: Vec3, hit: Hit): boolean {
  needle.radius = m.capsule.slop;
  return m.probe.sweep(filter, needle, from, move, hit);
}

/**
 * Lowers the foot at `place` from a step's height above the floor.
 * `place.y` becomes the height at which the foot stops.
 */
export function lowerFoot(m: Mover, filter: Filter, place: Vec3, hit: Hit): boolean {
  const { capsule, profile } = m;
  foot.radius = capsule.radius;
  foot.lift = capsule.lift;
  foot.slop = capsule.slop;
  place.y = m.floor.point.y + profile.stepHeight + STEP_TOLERANCE + profile.skin;
  vertical.y = Math.min(m.position.y - profile.skin - place.y, 0);
  if (!m.probe.sweep(filter, foot, place, vertical, hit)) return false;
  place.y += vertical.y * hit.fraction;
  return isWithinStep(m, hit);
}

/**
 * Whether the obstacle that the foot touches at `hit` ends within a step of the floor and a radius ahead.
 * If so, `hit` becomes the contact with its top. The look ahead keeps off `m.planes`.
 */
export function findTop(m: Mover, filter: Filter, hit: Hit): boolean {
  if (!isWithinStep(m, hit)) return false;
  towards.x = -hit.normal.x;
  towards.z = -hit.normal.z;
  m.planes.slide(towards);
  towards.y = 0;
  const canLookAhead = towards.normalize();
  // A foot that starts this deep in something has gone into a wall, not just under one that leans.
  heel.radius = (1 - STEP_PROBE_RADII) * m.radius;
  for (let ahead = STEP_PROBE_RADII; ; ahead += STEP_PROBE_RADII) {
    if (hit.onEdge ? isTop(m, filter, hit) : isGentle(hit)) return true;
    if (ahead > 1 || !canLookAhead) return false;
    at.x = m.position.x + towards.x * ahead * m.radius;
    at.z = m.position.z + towards.z * ahead * m.radius;
    if (!lowerFoot(m, filter, at, hit) || hit.beganPenetrating(heel)) return false;
  }
}
