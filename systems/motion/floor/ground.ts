// Decides what counts as walkable ground under the foot.

import { BLOCKING, type Filter } from '../../../collision/filter';
import { NOT_FETCHED } from '../../../collision/probe';
import { GroundLimits, Hit, Shape } from '../../../collision/shapes';
import type { Floor } from '../../context/floor';
import type { Mover } from '../../context/mover';
import { isBarrier, isTop, STEP_TOLERANCE } from '../step-detection';
import { isGentle } from './slopes';

const narrowed = new Shape();
const perchLimits = new GroundLimits();
const perch = new Hit();

/** Finds the highest walkable ground within `m.limits.reach`. Steep faces in the way are not seen. */
export function probeGround(m: Mover, filter: Filter, ground: Hit, fetched = NOT_FETCHED): boolean {
  const { limits, probe } = m;
  limits.highestEdge = Infinity;
  if (!probe.castGround(filter, m.capsule, m.position, limits, ground, fetched)) return false;
  if (!ground.onEdge) return true;
  if (isBarrier(m, filter, ground)) {
    limits.highestEdge = Math.min(
      m.floor.point.y + m.profile.stepHeight + STEP_TOLERANCE,
      ground.point.y - STEP_TOLERANCE,
    );
    if (!probe.castGround(filter, m.capsule, m.position, limits, ground)) return false;
  }
  // A tilted contact may be with the rim of a face that is buried in a steep slope.
  return !ground.onEdge || ground.normal.y > (1 + ground.minWalkableNormalY) / 2 || isTop(m, filter, ground);
}

/** Finds ground with no regard for edges above the sole. One that is no floor hides the ground from `probeGround`. */
export function probeUnderSole(m: Mover, filter: Filter, ground: Hit): boolean {
  m.limits.highestEdge = m.position.y;
  return m.probe.castGround(filter, m.capsule, m.position, m.limits, ground);
}

/** Whether a contact is too far from the axis to support the character by itself. */
export function isOnRim(m: Mover, hit: Hit): boolean {
  const x = hit.point.x - m.position.x;
  const z = hit.point.z - m.position.z;
  return Math.sqrt(x * x + z * z) > Math.max(m.radius - m.profile.perchThreshold, m.capsule.slop);
}

/** Whether the foot without its rim has walkable ground near enough below. */
export function canPerch(m: Mover): boolean {
  const { profile } = m;
  narrowed.radius = Math.max(m.radius - profile.perchThreshold, m.capsule.slop);
  narrowed.lift = narrowed.radius - profile.skin;
  perchLimits.reach = m.limits.reach + profile.perchExtraHeight;
  perchLimits.highestEdge = Infinity;
  return m.probe.castGround(BLOCKING, narrowed, m.position, perchLimits, perch);
}

export function supports(m: Mover, ground: Hit): boolean {
  return !ground.onEdge || !isOnRim(m, ground) || canPerch(m);
}

/**
 * Makes `ground` the floor. Over an edge, moves follow the foot's curve while that curve is no steeper than a floor.
 */
export function standOn(floor: Floor, ground: Hit): void {
  floor.adopt(ground);
  floor.follow(ground.onEdge && isGentle(ground) ? ground.normal : ground.face);
}
