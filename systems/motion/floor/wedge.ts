import { BLOCKING } from '../../../collision/filter';
import { Hit } from '../../../collision/shapes';
import { Planes } from '../../../math/planes';
import { Vec3 } from '../../../math/vec3';
import type { Mover } from '../../context/mover';
import { STEP_PROBE_RADII } from '../step-detection';
import { isFloor, isHeadToWalkOn, isNeverFloor } from './slopes';

/** Three contacts are enough to stop a descent, but a funnel offers many neighbouring faces before an opposite one. */
const MAX_CONTACTS = 12;
/** The squared sine of the slope below which a single contact, such as a ridge, is balanced on. */
const BALANCED = 1e-6;
/** The sine of the angle within which a descent runs along a plane. */
const ALONG = 1e-4;
/**
 * In radii: how far a neighbour's plane shifts from tick to tick. Along a nearly upright plane that makes a long drop,
 * so for a walker that neighbours hold up, a plane this near counts as touching.
 */
const PLANE_PLAY = 0.1;
/** The sine of 20 degrees. A plane that leans less is nearly upright. */
const MAX_SIDE_Y = 0.34;

const at = new Vec3();
const descent = new Vec3();
const displacement = new Vec3();
const contact = new Hit();
const head = new Hit();
const planes = new Planes();

/**
 * Finds support in steep surfaces and heads that together stop a descent, such as the sides of a ditch.
 * If the descent stops within `m.limits.reach`, the mover rests there and their crease becomes its floor.
 */
export function restInWedge(m: Mover): boolean {
  const wasOnHead = m.floor.onCharacter && m.components.FloorState.grounded[m.id] !== 0;
  planes.count = 0;
  head.isCharacter = false;
  at.copy(m.position);
  descent.clear();
  descent.y = -1;
  while (planes.count < MAX_CONTACTS) {
    // The sweep is long enough for even nearly upright sides to block it.
    displacement.x = descent.x * m.height;
    displacement.y = descent.y * m.height;
    displacement.z = descent.z * m.height;
    m.constrain(displacement);
    // The level's floors have been judged already, by other rules.
    if (!m.sweepFrom(BLOCKING, at, displacement, contact) || (isFloor(contact) && !contact.isCharacter)) return false;
    if (wasOnHead && isBesideNeighbour(m)) contact.fraction = 0;
    at.x += displacement.x * contact.fraction;
    at.y += displacement.y * contact.fraction;
    at.z += displacement.z * contact.fraction;
    if (isOutOfReach(m)) return false;

    displacement.copy(contact.normal);
    m.constrain(displacement);
    if (!displacement.normalize()) return false;
    planes.add(displacement);
    if (contact.isCharacter) head.copy(contact);
    descent.clear();
    descent.y = -1;
    planes.slide(descent);
    // What is left of a unit fall descends by the squared sine of the slope that it runs down.
    const stopped = isInCrease()
      ? -descent.y <= m.profile.creaseSineSquared
      : -descent.y <= BALANCED && !isNeverFloor(contact);
    const walks = m.components.FloorState.grounded[m.id] !== 0 && !m.move.isZero();
    if (stopped || isFloor(contact) || (walks && isHeadToWalkOn(m.floor, contact))) {
      restOnCrease(m);
      return true;
    }
  }
  return false;
}

/** Whether `descent` runs along two of the planes or more. It leaves behind a plane that was only brushed. */
function isInCrease(): boolean {
  let touched = 0;
  for (let i = 0; i < planes.count; i++) {
    const { x, y, z } = planes.normals[i];
    if (x * descent.x + y * descent.y + z * descent.z < ALONG) touched++;
  }
  return touched > 1;
}

/** Whether `contact` is with a neighbour's side, whose plane is as near as a crowd's jostling leaves it. */
function isBesideNeighbour({ radius }: Mover): boolean {
  const { normal, fraction } = contact;
  const gap = -(normal.x * displacement.x + normal.y * displacement.y + normal.z * displacement.z) * fraction;
  return contact.isCharacter && normal.y < MAX_SIDE_Y && gap <= PLANE_PLAY * radius;
}

function isOutOfReach(m: Mover): boolean {
  const { position } = m;
  const x = at.x - position.x;
  const z = at.z - position.z;
  return position.y - at.y > m.limits.reach || Math.sqrt(x * x + z * z) > STEP_PROBE_RADII * m.radius;
}

function restOnCrease(m: Mover): void {
  const { floor, position } = m;
  // Moves of less than the slop are rounding, and would keep the character from ever coming to rest.
  if (position.y - at.y > m.capsule.slop) position.copy(at);
  // With a wall as its floor, it would fall asleep and not notice the head's leaving.
  floor.adopt(head.isCharacter ? head : contact);
  floor.normal.copy(descent);
  floor.normal.y += 1;
  floor.normal.normalize();
  floor.follow(floor.normal);
  floor.distance = m.profile.skin;
}
