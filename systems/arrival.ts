// Frees each character that is new or was teleported, and gives it its floor.
import { Mode } from '../components/movement-mode';
import { findFloor, findLanding } from './motion/find-floor';
import type { Mover } from './motion/mover';
import { recover } from './motion/recover';
import { startFalling, startWalking } from './motion/transitions';
import type { Simulation } from './simulation';

export function arrivalSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { mover: m } = sim;
  const { Position, Velocity, Last } = sim.components;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    if (Last.placed[id] !== 0) continue;
    Last.placed[id] = 1;
    Last.settledIn[id] = 0;
    m.load(id);
    m.velocity.load(Velocity, id);
    recover(m);
    takeFloor(m);
    m.position.store(Position, id);
    m.velocity.store(Velocity, id);
  }
}

function takeFloor(m: Mover): void {
  const walking = m.components.MovementMode.mode[m.id] === Mode.Walking;
  m.move.clear();
  if (!walking) m.move.y = m.velocity.y;
  // It does not land there but is put there, so its velocity is already relative to the floor.
  if (findLanding(m) || (walking && snapDown(m))) startWalking(m);
  else startFalling(m);
}

/** A walker that arrives just above the ground is snapped to it. With no floor before, steps count from its feet. */
function snapDown(m: Mover): boolean {
  const { floor, profile, position } = m;
  const { y } = position;
  floor.point.copy(position);
  floor.normal.clear();
  floor.normal.y = 1;
  floor.onEdge = false;
  floor.collider = 0;
  m.limits.reach = profile.snapLength + profile.skin;
  if (!findFloor(m)) return false;
  // The snap is part of the teleport.
  m.move.y = position.y - y;
  position.y = y;
  floor.point.y -= m.move.y;
  m.displace(m.move);
  return true;
}
