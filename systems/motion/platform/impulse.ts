// Hands a physics engine the impulse of a contact with a body.
import { Filter } from '../../../collision/filter';
import { MOVING } from '../../../collision/query-layout';
import { Hit } from '../../../collision/shapes';
import { EventType } from '../../../components/events';
import { Vec3 } from '../../../math/vec3';
import type { Mover } from '../../context/mover';
import { emit } from '../report';
import { castNeedle } from '../step-detection';

/** The sine of the tilt up to which a face lies along the capsule's side. */
const ALONG_SIDE = 0.2;
/** Radii from the axis within which such a face is still in contact. */
const CONTACT_REACH = 1.5;

const bodyOnly = new Filter(MOVING);
const from = new Vec3();
const towards = new Vec3();
const point = new Vec3();
const arm = new Vec3();
const sum = new Vec3();
const face = new Hit();

/**
 * Reports an impulse on the body of a hit, with `m.events.value` as its speed limit.
 * `spread` is how many metres the contact extends from the point of the hit.
 */
export function giveImpulse(m: Mover, hit: Hit, impulse: Vec3, spread = 0): void {
  point.copy(findCentreOfPressure(m, hit) ? face.point : hit.point);
  if (spread > 0) shiftTowardsCentre(m, hit, spread);
  emit(m, EventType.Impulse, hit.entity, point, impulse);
  m.impulses.read(m.id, hit.entity, sum);
  sum.add(impulse);
  m.impulses.write(m.id, hit.entity, sum);
}

/**
 * Moves `point` across the normal, by at most `spread`, towards the body's centre. A fast body meets the capsule at
 * several points within a tick. One impulse at the first would only spin a small body, whose centre would pass through.
 */
function shiftTowardsCentre(m: Mover, { entity, normal }: Hit, spread: number): void {
  arm.load(m.components.ColliderTo, entity);
  m.frame.toLocal(arm);
  arm.subtract(point);
  arm.flatten(normal);
  const share = Math.min(spread / Math.sqrt(arm.x * arm.x + arm.y * arm.y + arm.z * arm.z), 1);
  point.x += arm.x * share;
  point.y += arm.y * share;
  point.z += arm.z * share;
}

/**
 * A capsule touches an upright face along a line, and the least tilt sends the closest point to either end of that.
 * This sets `face` to the point of the line that is most nearly level with the body's centre. False if there is no line.
 */
function findCentreOfPressure(m: Mover, { entity, normal }: Hit): boolean {
  if (Math.abs(normal.y) > ALONG_SIDE) return false;
  const { position, radius } = m;
  from.load(m.components.ColliderTo, entity);
  m.frame.toLocal(from);
  from.x = position.x;
  from.y = Math.min(Math.max(from.y, position.y + radius), position.y + m.height - radius);
  from.z = position.z;
  towards.x = -normal.x * CONTACT_REACH * radius;
  towards.z = -normal.z * CONTACT_REACH * radius;
  bodyOnly.only = entity;
  return castNeedle(m, bodyOnly, from, towards, face);
}
