// Starts the mode of each character that is new, was teleported or was given another mode.

import { BLOCKING } from '../../collision/filter';
import { ColliderFlag } from '../../components/collider-state';
import { isOnGround, Mode } from '../../components/movement-mode';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import type { Simulation } from '../context/simulation';
import { wake } from '../context/sleep';
import { joinNavMesh } from '../modes/nav-walking';
import { takeOff } from '../motion/change-mode';
import { depenetrate } from '../motion/depenetrate';
import { placeOnFloor } from '../motion/floor/place';
import { measureImmersion } from '../motion/immersion';
import { carriedPosition } from '../motion/platform/carry';
import { forgetInherited } from '../motion/platform/inherited';

const carry = new Vec3();

/** For the start of a tick, when the colliders have moved and their riders have yet to. */
export function firstModeEntrySystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  enterModes(sim, ids, begin, end, true);
}

export function modeEntrySystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  enterModes(sim, ids, begin, end, false);
}

function enterModes(sim: Simulation, ids: Uint32Array, begin: number, end: number, beforeCarry: boolean): void {
  const { MovementMode, Last } = sim.components;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    const teleported = Last.placed[id] === 0;
    if (!teleported && MovementMode.mode[id] === Last.mode[id]) continue;
    Last.placed[id] = 1;
    const m = sim.load(id);
    enterMode(m, MovementMode.mode[id], teleported);
    if (beforeCarry && MovementMode.mode[id] === Mode.Walking) awaitCarry(m);
    m.store();
  }
}

/** Takes back the rise of the platform that a walker has just been put on, which the base pass is about to add. */
function awaitCarry(m: Mover): void {
  const { position, floor } = m;
  if ((m.components.ColliderState.flags[floor.collider] & ColliderFlag.Moved) === 0) return;
  carriedPosition(m, floor.collider, position, carry);
  carry.x = carry.z = 0;
  // A landing leaves the foot where it is, which may be at the platform's last height already.
  const gap = Math.min(floor.distance - m.profile.skin, m.profile.skin);
  carry.y = position.y - carry.y - gap;
  floor.distance -= gap;
  floor.point.y += gap;
  m.displace(carry);
  floor.store(m.components, m.id);
}

export function enterMode(m: Mover, mode: number, teleported: boolean): void {
  const { MovementMode, FloorState, Last } = m.components;
  const { id } = m;
  wake(m.components, id);
  if (isOnGround(mode) && mode !== Last.mode[id]) MovementMode.groundMode[id] = mode;
  // The base from before a teleport gives the character no velocity.
  if (teleported) {
    FloorState.collider[id] = m.components.Crush.collider[id] = m.components.Rest.collider[id] = 0;
    forgetInherited(m);
  }

  if (mode === Mode.Walking && Last.mode[id] === Mode.NavWalking && !teleported) {
    // `navWalk` changes the mode once the character is down on the real floor and fits there.
    MovementMode.mode[id] = Mode.NavWalking;
  } else if (mode !== Mode.NavWalking || !joinNavMesh(m, !teleported)) {
    if (teleported && mode !== Mode.None) depenetrate(m, BLOCKING);
    if (isOnGround(mode)) placeOnFloor(m, true);
    else if (mode === Mode.Falling && teleported) placeOnFloor(m, false);
    else takeOff(m, mode);
  }
  if (mode === Mode.Swimming) measureImmersion(m);
}
