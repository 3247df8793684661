// Starts the mode of each character that is new, was teleported or was given another mode.

import { BLOCKING } from '../../collision/filter';
import { isOnGround, Mode } from '../../components/movement-mode';
import type { Mover } from '../context/mover';
import type { Simulation } from '../context/simulation';
import { wake } from '../context/sleep';
import { joinNavMesh } from '../modes/nav-walking';
import { takeOff } from '../motion/change-mode';
import { depenetrate } from '../motion/depenetrate';
import { placeOnFloor } from '../motion/floor/place';
import { measureImmersion } from '../motion/immersion';
import { forgetInherited } from '../motion/platform/inherited';

export function modeEntrySystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { MovementMode, Last } = sim.components;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    const teleported = Last.placed[id] === 0;
    if (!teleported && MovementMode.mode[id] === Last.mode[id]) continue;
    Last.placed[id] = 1;
    const m = sim.load(id);
    enterMode(m, MovementMode.mode[id], teleported);
    m.store();
  }
}

export function enterMode(m: Mover, mode: number, teleported: boolean): void {
  const { MovementMode, FloorState, Last } = m.components;
  const { id } = m;
  wake(m.components, id);
  if (isOnGround(mode) && mode !== Last.mode[id]) MovementMode.groundMode[id] = mode;
  // The base from before a teleport gives the character no velocity.
  if (teleported) {
    FloorState.collider[id] = m.components.Crush.collider[id] = 0;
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
