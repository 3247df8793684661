// Lets moving colliders carry and push characters, before they make their own moves.

import { BLOCKING, MOVING_ONLY } from '../../collision/filter';
import { ColliderFlag } from '../../components/collider-state';
import { Mode } from '../../components/movement-mode';
import { Carry } from '../../components/tick-state';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import type { Simulation } from '../context/simulation';
import { wake } from '../context/sleep';
import { drag, ride } from '../motion/platform/carry';
import { applyWeight } from '../motion/platform/collider-motion';
import { bePushed } from '../motion/platform/push';

const ACTIVE = ColliderFlag.Moved | ColliderFlag.Conveyor | ColliderFlag.Dynamic;

const start = new Vec3();
const carried = new Vec3();

export function baseSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { components: c } = sim;
  const { FloorState, MovementMode, ColliderState } = c;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    const base = FloorState.grounded[id] !== 0 ? FloorState.collider[id] : 0;
    const flags = ColliderState.flags[base] & ACTIVE;
    if (MovementMode.mode[id] === Mode.None || MovementMode.mode[id] === Mode.NavWalking) continue;
    const m = sim.load(id);
    start.copy(m.position);
    carried.clear();
    if (flags === 0 && nextPusher(m, 0) === 0) continue;

    wake(c, id);
    if ((flags & ColliderFlag.Moved) !== 0) ride(m, base);
    carried.copy(m.position);
    carried.subtract(start);
    for (let collider = nextPusher(m, 0); collider !== 0; collider = nextPusher(m, collider))
      bePushed(m, collider, start);
    carried.add(start);
    const forced = Math.abs(carried.x - m.position.x) + Math.abs(carried.z - m.position.z) > m.capsule.slop;
    if ((flags & ColliderFlag.Conveyor) !== 0) convey(m, base);
    if ((flags & ColliderFlag.Dynamic) !== 0) applyWeight(m, base);

    carried.copy(m.position);
    carried.subtract(start);
    carried.store(c.CarriedMove, id);
    c.TickState.carry[id] = forced ? Carry.Forced : Carry.Carried;
    if (FloorState.grounded[id] !== 0) m.floor.store(c, id);
    m.store();
  }
}

/** The next collider that has moved near the character in this tick, or 0. */
function nextPusher({ probe, capsule, components }: Mover, after: number): number {
  let entity = after;
  do entity = probe.nextPassing(MOVING_ONLY, capsule, start, carried, entity);
  while (entity !== 0 && (components.ColliderState.flags[entity] & ColliderFlag.Moved) === 0);
  return entity;
}

function convey(m: Mover, base: number): void {
  const { move } = m;
  move.load(m.components.ColliderConveyor, base);
  m.frame.toLocal(move);
  move.x *= m.seconds;
  move.z *= m.seconds;
  drag(m, BLOCKING);
}
