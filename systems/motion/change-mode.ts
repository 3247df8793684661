// What changes when a character changes its mode.

import { EventType } from '../../components/events';
import { FIRST_CUSTOM_MODE, Mode } from '../../components/movement-mode';
import { Vec3 } from '../../math/vec3';
import type { ModeState, Mover } from '../context/mover';
import { wake } from '../context/sleep';
import { floorVelocity, noteHeadVelocity } from './platform/head';
import { limitInheritance } from './platform/inherited';
import { boardFromAir, slipOnTilt } from './platform/rider';
import { emit } from './report';

const base = new Vec3();
const place = new Vec3();

function changeMode(m: Mover, mode: number, grounded: number): void {
  const { MovementMode, FloorState, Last, Inherited, BankHop, Drop, JumpArc, Launched, Rest } = m.components;
  const { id } = m;
  const previous = Last.mode[id];
  MovementMode.mode[id] = Last.mode[id] = mode;
  FloorState.grounded[id] = FloorState.hit[id] = FloorState.walkable[id] = grounded;
  FloorState.collider[id] = JumpArc.rising[id] = 0;
  wake(m.components, id);
  if (mode !== Mode.Falling) {
    MovementMode.jumps[id] = 0;
    MovementMode.holdLeft[id] = MovementMode.coyoteLeft[id] = 0;
  }
  if (previous === mode) return;
  MovementMode.resting[id] = Rest.collider[id] = 0;
  if (mode >= FIRST_CUSTOM_MODE) resetModeState(m.modeStates[mode - FIRST_CUSTOM_MODE], id);
  base.clear();
  base.store(Inherited, id);
  base.store(Launched, id);
  BankHop.active[id] = Drop.active[id] = 0;
  place.copy(m.position);
  m.frame.toWorld(place);
  // The event has the previous mode in place of a direction.
  base.x = previous;
  m.events.value = mode;
  m.events.add(EventType.ModeChanged, id, 0, place, base);
}

function resetModeState(state: ModeState, id: number): void {
  for (let i = 0; i < state.length; i++) state[i].column[id] = state[i].initial;
}

export function startFalling(m: Mover): void {
  changeMode(m, Mode.Falling, 0);
}

/** Starts a mode that has no floor, and adds the velocity inherited from the base to `m.velocity`. */
export function takeOff(m: Mover, mode: number): void {
  const { Crowding, FloorState, Inherited, MovementMode, Rest } = m.components;
  const { id } = m;
  const collider = FloorState.grounded[id] !== 0 ? FloorState.collider[id] : Rest.collider[id];
  const onHead = FloorState.grounded[id] !== 0 && Crowding.onCharacter[id] !== 0;
  changeMode(m, mode, 0);
  if (mode !== Mode.Falling) MovementMode.bufferLeft[id] = 0;
  if (collider === 0) return;
  floorVelocity(m, collider, onHead, base);
  slipOnTilt(m, collider, base, 1);
  limitInheritance(m, base);
  m.velocity.add(base);
  if (mode === Mode.Falling) base.store(Inherited, id);
}

/** Starts walking on `m.floor`. */
export function startWalking(m: Mover): void {
  changeMode(m, Mode.Walking, 1);
  m.floor.store(m.components, m.id);
  m.velocity.y = 0;
}

export function startNavWalking(m: Mover): void {
  changeMode(m, Mode.NavWalking, 1);
  m.velocity.y = 0;
}

/** Ends a fall on `m.floor`. From here on the velocity is relative to that floor. */
export function land(m: Mover): void {
  if (m.floor.onCharacter) noteHeadVelocity(m);
  floorVelocity(m, m.floor.collider, m.floor.onCharacter, base);
  m.velocity.subtract(base);
  boardFromAir(m);
  emit(m, EventType.Landed, m.floor.collider, m.floor.point, m.velocity);
  startWalking(m);
}
