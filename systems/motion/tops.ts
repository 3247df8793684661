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

const ball = new Shape();
const foot = new Shape();
const needle = new Shape();
const at = new Vec3();
const down = new Vec3();
const towards = new Vec3();
const ignored = new Hit();
const below = new Hit();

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
 * Whether a contact is with an edge more than a step high. The round foot would roll over many such edges.
 * An edge that a walkable slope leads up to is not one, however far above the last floor it is.
 */
export function isTooHigh(m: Mover, hit: Hit): boolean {
  if (!hit.onEdge || isWithinStep(m, hit.point)) return false;
  if (!m.isWalkable(hit.normal)) return true;
  const back = TOP_CHECK * m.radius;
  at.x = hit.point.x + hit.normal.x * back;
  at.y = hit.point.y + hit.normal.y * back;
  at.z = hit.point.z + hit.normal.z * back;
  down.y = -back / m.profile.floorY - back;
  return !(castNeedle(m, at, down, below) && m.isWalkable(below.face));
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
