// Crouches, and stands up again when there is room. The pass runs before the sub-steps, and again after them.

import { MAX_HEIGHT } from '../../components/limits';
import { isOnFoot, Mode } from '../../components/movement-mode';
import { CROUCHED_SHARE } from '../../components/profile';
import { CrowdRole } from '../../components/tick-state';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import { isBlockedAtEnd } from '../context/neighbours';
import type { Simulation } from '../context/simulation';
import { resize } from '../motion/resize';

// Shares of the crouched height that are in water. Both are short of where a character would start to swim.
const MAX_TO_CROUCH = 0.5;
const MAX_TO_STAY_CROUCHED = 0.55;

const shift = new Vec3();

export function crouchSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { Input, MovementMode, TickState } = sim.components;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    const crouched = MovementMode.crouched[id] !== 0;
    const asked = Input.crouch[id] !== 0 && Input.ignored[id] === 0 && isOnFoot(MovementMode.mode[id]);
    if (crouched === (asked && MovementMode.immersion[id] <= MAX_TO_STAY_CROUCHED)) continue;
    const m = sim.load(id);
    if (!(crouched ? standUp(m) : crouch(m))) continue;
    MovementMode.crouched[id] = crouched ? 0 : 1;
    TickState.stoodUp[id] = crouched ? 1 : 0;
    m.store();
  }
}

function crouch(m: Mover): boolean {
  const { MovementMode, Capsule } = m.components;
  const { id } = m;
  crouchHeight(m);
  if (MovementMode.immersion[id] * Capsule.height[id] > MAX_TO_CROUCH * m.height) return false;
  MovementMode.standingHeight[id] = Capsule.height[id];
  return resize(m, shift);
}

function standUp(m: Mover): boolean {
  const { MovementMode, TickState, FloorState, Capsule } = m.components;
  const { id } = m;
  // Standing up has to wait for the pass after the sub-steps, when the neighbours' places are known.
  if (m.profile.characterCollision && TickState.crowd[id] === CrowdRole.None) return false;
  if (!(MovementMode.standingHeight[id] > m.height && MovementMode.standingHeight[id] <= MAX_HEIGHT))
    return resize(m, shift);
  m.height = MovementMode.standingHeight[id];
  const grounded = FloorState.grounded[id] !== 0;
  const growsBothWays = !grounded && hasRoomAboveAndBelow(m);
  shift.clear();
  shift.y = m.height - Capsule.height[id];
  // A faller soon lands, but a swimmer or a flyer may stay just above the floor for good.
  const growsUp = (grounded || MovementMode.mode[id] !== Mode.Falling) && !isBlockedAtEnd(m, m.position, shift);
  return (growsBothWays && resize(m, shift)) || (growsUp && resize(m, shift, true));
}

/** Whether other characters leave room to grow about the centre, from `m.capsule` to `m.height`. */
function hasRoomAboveAndBelow(m: Mover): boolean {
  shift.clear();
  shift.y = (m.height - m.components.Capsule.height[m.id]) / 2;
  if (isBlockedAtEnd(m, m.position, shift)) return false;
  shift.negate();
  return !isBlockedAtEnd(m, m.position, shift);
}

/** Changes `m.height` from the standing height to the crouched one. */
export function crouchHeight(m: Mover): void {
  const { crouchHeight: given } = m.profile;
  if (given === null) m.height *= CROUCHED_SHARE;
  else if (given < m.height) m.height = given;
  if (m.height < 2 * m.radius) m.height = 2 * m.radius;
}
