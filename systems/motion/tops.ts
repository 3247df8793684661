// Tells the top of a step from a seam, a hidden face or the middle of a steep slope.
import { Hit, Shape } from '../../collision/probe';
import { Vec3 } from '../../collision/vec3';
import type { Mover } from './mover';

/** Metres by which a step may exceed `stepHeight`, so that one of exactly that height never hangs on rounding. */
export const STEP_TOLERANCE = 1e-3;
/** The longest move, in radii, that is judged at once. No tread worth standing on fits within it. */
export const STRIDE = 0.25;
/** How far above a point, in radii, to look for something rising from it. Narrower ledges are no footing. */
const TOP_CHECK = 0.125;

/** How far short of an edge, in slops, to look for the ground that leads up to it. */
const APPROACH = 3;

const ball = new Shape();
const foot = new Shape();
const needle = new Shape();
const at = new Vec3();
const down = new Vec3();
const towards = new Vec3();
const ignored = new Hit();

/** Whether nothing rises from a point more steeply than a floor may. */
export function isTop(m: Mover, point: Vec3): boolean {
  ball.lift = TOP_CHECK * m.radius;
  ball.radius = ball.lift * m.profile.floorY;
  return !m.probe.nearest(ball, point, ignored);
}

/** Whether a point is at most a step above the floor. */
export function isWithinStep(m: Mover, point: Vec3): boolean {
  return point.y <= m.floor.point.y + m.profile.stepHeight + STEP_TOLERANCE;
}

/**
 * Whether a contact is with an edge that a walker may not mount, though its round foot would roll over it:
 * one that is more than a step high, or that has no room above it.
 */
export function isBarrier(m: Mover, hit: Hit): boolean {
  if (!hit.onEdge || hit.point.y <= m.floor.point.y + STEP_TOLERANCE) return false;
  if (m.isWalkable(hit.normal)) return !isWithinStep(m, hit.point) && !hasApproach(m, hit);
  return !isWithinStep(m, hit.point) || !hasHeadroom(m, hit.point);
}

/** Whether walkable ground leads up to an edge. Then it is part of a slope, however far above the last floor it is. */
function hasApproach(m: Mover, hit: Hit): boolean {
  const back = APPROACH * m.body.slop;
  towards.x = hit.normal.x;
  towards.z = hit.normal.z;
  if (!towards.normalize()) return true;
  at.x = hit.point.x + towards.x * back;
  at.y = hit.point.y + back;
  at.z = hit.point.z + towards.z * back;
  down.y = -m.profile.stepHeight - back - back / m.profile.floorY;
  return castNeedle(m, at, down, ignored) && m.isWalkable(ignored.face);
}

/** Without this, a walker would climb part of the way into a gap that is too low for it. */
export function hasHeadroom(m: Mover, point: Vec3): boolean {
  at.copy(point);
  at.y += m.height + m.profile.skin;
  // From the head down, stopping a radius short so that only what is overhead can be met.
  down.y = m.radius - m.height - m.profile.skin;
  return !castNeedle(m, at, down, ignored);
}

/** Sweeps a sphere so small that it is nearly a ray. */
export function castNeedle(m: Mover, from: Vec3, move: Vec3, hit: Hit): boolean {
  needle.radius = m.body.slop;
  return m.probe.sweep(needle, from, move, hit);
}

/** Lowers the foot at `place` from a step's height above the floor. `place.y` becomes where it stops. */
export function lowerFoot(m: Mover, place: Vec3, hit: Hit): boolean {
  const { body, profile } = m;
  foot.radius = body.radius;
  foot.lift = body.lift;
  foot.slop = body.slop;
  place.y = m.floor.point.y + profile.stepHeight + STEP_TOLERANCE + profile.skin;
  down.y = Math.min(m.position.y - profile.skin - place.y, 0);
  if (!m.probe.sweep(foot, place, down, hit)) return false;
  place.y += down.y * hit.measure;
  return isWithinStep(m, hit.point);
}

/**
 * Whether the obstacle that the foot touches at `hit` ends within a step of the floor and a radius ahead.
 * If so, `hit` becomes the contact with its top.
 */
export function findTop(m: Mover, hit: Hit): boolean {
  if (!isWithinStep(m, hit.point)) return false;
  towards.x = -hit.normal.x;
  towards.z = -hit.normal.z;
  const canLookAhead = towards.normalize();
  for (let ahead = STRIDE; ; ahead += STRIDE) {
    if (hit.onEdge ? isTop(m, hit.point) : m.isWalkable(hit.normal)) return true;
    if (ahead > 1 || !canLookAhead) return false;
    at.x = m.position.x + towards.x * ahead * m.radius;
    at.z = m.position.z + towards.z * ahead * m.radius;
    if (!lowerFoot(m, at, hit) || m.probe.beganOverlapping(foot)) return false;
  }
}
