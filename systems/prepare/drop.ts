// Lets a walker that presses drop fall through its one-way floor.

import { TWO_WAY_ONLY } from '../../collision/filter';
import { ONE_WAY_DEPTH } from '../../collision/query-layout';
import { ColliderFlag } from '../../components/collider-state';
import { EventType } from '../../components/events';
import { Mode } from '../../components/movement-mode';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import type { Simulation } from '../context/simulation';
import { takeOff } from '../motion/change-mode';
import { emit } from '../motion/report';

/** In radii. A foot this far in is below a top that slopes by up to 55 degrees. */
const SINK = 1.8 * ONE_WAY_DEPTH;

const sink = new Vec3();

export function dropSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { Input, MovementMode, FloorState, ColliderState } = sim.components;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    if (Input.drop[id] === 0) continue;
    Input.drop[id] = 0;
    if (Input.ignored[id] !== 0 || MovementMode.mode[id] !== Mode.Walking) continue;
    if ((ColliderState.flags[FloorState.collider[id]] & ColliderFlag.OneWay) !== 0) drop(sim.load(id));
  }
}

/** A one-way collider does not exist for a foot that is in it, so a small sink is all that a drop takes. */
function drop(m: Mover): void {
  sink.y = -SINK * m.capsule.radius;
  if (m.sweepCapsule(TWO_WAY_ONLY, sink, m.hit)) return;
  emit(m, EventType.LeftLedge, m.floor.collider, m.position, m.velocity);
  m.position.add(sink);
  takeOff(m, Mode.Falling);
  m.store();
}
