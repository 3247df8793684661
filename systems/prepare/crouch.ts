// Crouches, and stands up again when there is room. The pass runs before the sub-steps, and again after them.

import { MAX_HEIGHT } from '../../components/limits';
import { isOnFoot } from '../../components/movement-mode';
import { CROUCHED_SHARE } from '../../components/profile';
import { CrowdRole } from '../../components/tick-state';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import { isBlockedAtEnd } from '../context/neighbours';
import type { Simulation } from '../context/simulation';
import { resize } from '../motion/resize';

const shift = new Vec3();

export function crouchSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { Input, MovementMode, TickState } = sim.components;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    const wanted = Input.crouch[id] !== 0 && Input.ignored[id] === 0 && isOnFoot(MovementMode.mode[id]);
    if (wanted === (MovementMode.crouched[id] !== 0)) continue;
    const m = sim.load(id);
    // Standing up has to wait for the pass after the sub-steps, when the neighbours' places are known.
    if (!wanted && m.profile.characterCollision && TickState.crowd[id] === CrowdRole.None) continue;
    if (wanted) {
      MovementMode.standingHeight[id] = m.height;
      crouchHeight(m);
    } else if (MovementMode.standingHeight[id] > m.height && MovementMode.standingHeight[id] <= MAX_HEIGHT) {
      m.height = MovementMode.standingHeight[id];
      if (isUnderNeighbour(m)) continue;
    }
    if (!resize(m, shift)) continue;
    MovementMode.crouched[id] = wanted ? 1 : 0;
    TickState.stoodUp[id] = wanted ? 0 : 1;
    m.store();
  }
}

/**
 * Whether another character is in the way of growing from `m.capsule` to `m.height`.
 * In the air the capsule grows both up and down.
 */
function isUnderNeighbour(m: Mover): boolean {
  const { Capsule, FloorState } = m.components;
  const grounded = FloorState.grounded[m.id] !== 0;
  shift.clear();
  shift.y = (m.height - Capsule.height[m.id]) / (grounded ? 1 : 2);
  if (isBlockedAtEnd(m, m.position, shift)) return true;
  shift.negate();
  return !grounded && isBlockedAtEnd(m, m.position, shift);
}

/** Changes `m.height` from the standing height to the crouched one. */
export function crouchHeight(m: Mover): void {
  const { crouchHeight: given } = m.profile;
  if (given === null) m.height *= CROUCHED_SHARE;
  else if (given < m.height) m.height = given;
  if (m.height < 2 * m.radius) m.height = 2 * m.radius;
}
