// What changes when a character leaves the ground or arrives on it.
import { Vec3 } from '../../collision/vec3';
import { EventType } from '../../components/events';
import { Mode } from '../../components/movement-mode';
import { baseVelocity } from './bodies';
import type { Mover } from './mover';

const base = new Vec3();

function changeMode(m: Mover, mode: number): void {
  const { MovementMode, Last, Inherited } = m.components;
  const { id } = m;
  const previous = Last.mode[id];
  MovementMode.mode[id] = Last.mode[id] = mode;
  Last.settledIn[id] = 0;
  if (previous === mode) return;
  base.clear();
  if (m.profile.inheritedHalfLife !== null) base.store(Inherited, id);
  base.x = previous;
  m.events.value = mode;
  m.events.add(EventType.ModeChanged, id, 0, worldPosition(m), base);
}

const world = new Vec3();

function worldPosition(m: Mover): Vec3 {
  world.copy(m.position);
  m.frame.toWorld(world);
  return world;
}

export function startFalling(m: Mover): void {
  const { FloorState } = m.components;
  const { id } = m;
  changeMode(m, Mode.Falling);
  FloorState.grounded[id] = FloorState.hit[id] = FloorState.walkable[id] = 0;
  FloorState.collider[id] = 0;
}

/** Starts falling, and adds to `m.velocity` what its base gives it. */
export function takeOff(m: Mover): void {
  const { FloorState, Inherited } = m.components;
  const { id, profile } = m;
  const collider = FloorState.grounded[id] !== 0 ? FloorState.collider[id] : 0;
  startFalling(m);
  if (collider === 0 || profile.inheritVelocity === 'none') return;
  baseVelocity(m, collider, base);
  if (profile.inheritVelocity === 'noDownward' && base.y < 0) base.y = 0;
  m.velocity.add(base);
  if (profile.inheritedHalfLife !== null) base.store(Inherited, id);
}

/** Starts walking on `m.floor`. */
export function startWalking(m: Mover): void {
  const { MovementMode, FloorState } = m.components;
  const { id } = m;
  changeMode(m, Mode.Walking);
  MovementMode.jumps[id] = 0;
  MovementMode.holdLeft[id] = 0;
  MovementMode.coyoteLeft[id] = 0;
  FloorState.grounded[id] = FloorState.hit[id] = FloorState.walkable[id] = 1;
  m.floor.store(m.components, id);
  m.velocity.y = 0;
}

/** Ends a fall on `m.floor`. From here on the velocity is relative to that. */
export function land(m: Mover): void {
  m.emit(EventType.Landed, m.floor.collider, m.floor.point, m.velocity);
  baseVelocity(m, m.floor.collider, base);
  m.velocity.subtract(base);
  startWalking(m);
}
