// Lets moving colliders carry and push characters, before they make their own moves.

import { BLOCKING } from '../../collision/probe';
import { MOVING } from '../../collision/query-layout';
import { BodyFlag } from '../../components/collider-state';
import { Mode } from '../../components/movement-mode';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import type { Simulation } from '../context/simulation';
import { drag, ride } from '../motion/platform/carry';
import { applyWeight } from '../motion/platform/collider-motion';
import { bePushed } from '../motion/platform/push';

const ACTIVE = BodyFlag.Moved | BodyFlag.Conveyor | BodyFlag.Dynamic;

const start = new Vec3();
const carried = new Vec3();

export function baseSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { mover: m, components: c } = sim;
  const { Position, Velocity, FloorState, MovementMode, Body, Last, Step } = c;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    const base = FloorState.grounded[id] !== 0 ? FloorState.collider[id] : 0;
    const flags = Body.flags[base] & ACTIVE;
    Step.borrows[id] = 0;
    if (MovementMode.mode[id] === Mode.None || MovementMode.mode[id] === Mode.NavWalking) continue;
    m.load(id);
    start.copy(m.position);
    carried.clear();
    if (flags === 0 && nextPusher(m, 0) === 0) continue;

    Last.settledIn[id] = 0;
    m.seconds = sim.tick.seconds;
    m.velocity.load(Velocity, id);
    m.floor.load(FloorState, id);
    if ((flags & BodyFlag.Moved) !== 0) ride(m, base);
    carried.copy(m.position);
    carried.subtract(start);
    for (let body = nextPusher(m, 0); body !== 0; body = nextPusher(m, body)) bePushed(m, body, start);
    if ((flags & BodyFlag.Conveyor) !== 0) convey(m, base);
    if ((flags & BodyFlag.Dynamic) !== 0) applyWeight(m, base);

    if (FloorState.grounded[id] !== 0) m.floor.store(c, id);
    m.position.store(Position, id);
    m.velocity.store(Velocity, id);
  }
}

/** The next collider that has moved near the character in this tick, or 0. */
function nextPusher({ probe, body, components }: Mover, after: number): number {
  probe.groups = MOVING;
  let entity = probe.nextPassing(body, start, carried, after);
  while (entity !== 0 && (components.Body.flags[entity] & BodyFlag.Moved) === 0) {
    entity = probe.nextPassing(body, start, carried, entity);
  }
  probe.groups = BLOCKING;
  return entity;
}

function convey(m: Mover, base: number): void {
  const { move } = m;
  move.load(m.components.BodyConveyor, base);
  m.frame.toLocal(move);
  move.x *= m.seconds;
  move.z *= m.seconds;
  drag(m);
}
