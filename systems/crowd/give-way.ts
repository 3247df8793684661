// Moves a character out of the neighbours that it overlaps or is pushed by.

import { BLOCKING, Filter } from '../../collision/filter';
import { Mode } from '../../components/movement-mode';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import { wake } from '../context/sleep';
import { SEPARATION_SPEED } from '../context/snapshot';
import { crossNavMesh } from '../motion/nav-cross';
import { drag } from '../motion/platform/carry';
import { shove } from '../motion/shove';
import { addDrift, turnIfThwarted } from './pile';

const SHOVED = new Filter(BLOCKING.groups, true);
const retreat = new Vec3();

/** It goes by the same rules as any move, so nobody is pushed into the level. It adds no velocity. */
export function giveWay(m: Mover): void {
  const { components: c, id, fences, move } = m;
  const drifts = c.Crowding.drift[id] !== 0;
  fences.sumRetreats(retreat);
  if (drifts) {
    addDrift(m, retreat);
    fences.letShovesThrough();
  }
  if (retreat.isZero()) return;

  m.seconds = m.tick.seconds;
  const most = Math.max(SEPARATION_SPEED, m.profile.maxSpeed) * m.seconds;
  const shrink = Math.min(most / Math.sqrt(retreat.x * retreat.x + retreat.y * retreat.y + retreat.z * retreat.z), 1);
  move.x = retreat.x * shrink;
  move.y = retreat.y * shrink;
  move.z = retreat.z * shrink;
  displace(m);
  if (drifts) turnIfThwarted(m);
  m.position.store(c.Position, id);
  wake(c, id);
  fences.holdGround(m.position);
}

function displace(m: Mover): void {
  const { components: c, id } = m;
  const { navMesh } = m.tick;
  const mode = c.MovementMode.mode[id];
  if (mode === Mode.Walking) {
    drag(m, SHOVED);
    m.floor.store(c, id);
  } else if (mode !== Mode.NavWalking) {
    shove(m, SHOVED, m.move);
  } else if (navMesh !== null && c.Nav.triangle[id] > 0) {
    m.move.y = 0;
    m.constrainOnGround(m.move);
    c.Nav.triangle[id] = crossNavMesh(m, SHOVED, navMesh, c.Nav.triangle[id] - 1, false) + 1;
  }
}
