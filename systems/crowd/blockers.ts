// Reports the neighbours that the kernel has slid a move along.

import { Plane } from '../../collision/agents';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import { describeContact } from '../context/neighbours';
import { Pursuit } from '../motion/platform/collider-motion';
import { reportObstacle } from '../motion/report';

/** In radii. A shorter slide along a neighbour's plane stays close to that neighbour's capsule. */
const LONG_SLIDE = 0.4;

/** Set by `reportBlockers`: how fast the mover can follow the first blocker. */
export const pursuit = new Pursuit();

const plane = new Plane();
const touch = new Vec3();
const along = new Vec3();
const towards = new Vec3();

/** Reports the contacts at which a move ends, and leaves the last in `m.hit`. */
export function reportBlockers(m: Mover, blockers: number, move: Vec3): void {
  const isLong = move.x * move.x + move.z * move.z > LONG_SLIDE * LONG_SLIDE * m.radius * m.radius;
  m.hit.fraction = 1;
  for (let left = blockers; left !== 0; left >>= 8) {
    const contact = (left & 255) - 1;
    touch.copy(move);
    if (isLong) stopAbreast(m, contact);
    describeContact(m, contact, m.position, touch, m.hit);
    reportObstacle(m);
    if (left === blockers) pursuit.meet(m);
  }
}

/** Ends `touch` where its slide along a contact's plane passes the neighbour. A wall may yet stop the rest of the slide. */
function stopAbreast({ probe: { agents }, frame, id, position }: Mover, contact: number): void {
  agents.readPlane(id, contact, plane);
  agents.readCentre(agents.otherOf(id, contact), towards);
  frame.toLocal(plane.normal);
  frame.toLocal(towards);
  towards.subtract(position);
  along.copy(touch);
  along.flatten(plane.normal);
  const squared = along.x * along.x + along.z * along.z;
  if (squared === 0) return;
  const beyond = 1 - Math.min(Math.max((towards.x * along.x + towards.z * along.z) / squared, 0), 1);
  touch.x -= along.x * beyond;
  touch.y -= along.y * beyond;
  touch.z -= along.z * beyond;
}
