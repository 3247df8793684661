// Lets a walker that presses drop fall through its one-way floor.

import { TWO_WAY_ONLY } from '../../collision/filter';
import { ONE_WAY_DEPTH } from '../../collision/query-layout';
import { ColliderFlag } from '../../components/collider-state';
import { EventType } from '../../components/events';
import { Mode } from '../../components/movement-mode';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import type { Simulation } from '../context/simulation';
import { isFrozen } from '../context/time-scale';
import { takeOff } from '../motion/change-mode';
import { colliderVelocity } from '../motion/platform/collider-motion';
import { emit } from '../motion/report';

/** In radii. How far a drop takes the foot into the top: safely past the depth at which the top lets go. */
const SINK = 1.2 * ONE_WAY_DEPTH;

const sink = new Vec3();
const surface = new Vec3();

export function dropSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { Input, MovementMode, FloorState, ColliderState } = sim.components;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    if (Input.drop[id] === 0 || isFrozen(sim.components, id)) continue;
    Input.drop[id] = 0;
    if (Input.ignored[id] !== 0 || MovementMode.mode[id] !== Mode.Walking) continue;
    if ((ColliderState.flags[FloorState.collider[id]] & ColliderFlag.OneWay) !== 0) drop(sim.load(id));
  }
}

/** A one-way collider does not exist for a foot that is in it, so a small sink is all that a drop takes. */
function drop(m: Mover): void {
  const { floor, velocity, tick } = m;
  colliderVelocity(m, floor.collider, m.position, surface);
  // A floor that is going down makes its next move before the character does.
  const retreat = Math.max(-alongNormal(m, surface), 0) * tick.seconds;
  sink.y = -(SINK * m.radius + m.profile.skin + retreat) / floor.normal.y;
  if (m.sweepCapsule(TWO_WAY_ONLY, sink, m.hit)) return;
  emit(m, EventType.LeftLedge, floor.collider, m.position, velocity);
  m.position.add(sink);
  takeOff(m, Mode.Falling);
  // A run downhill, or a floor that is going down, would bring the foot out on top again.
  velocity.y -= Math.max(alongNormal(m, velocity) - alongNormal(m, surface), 0) / floor.normal.y;
  m.store();
}

function alongNormal({ floor: { normal } }: Mover, { x, y, z }: Vec3): number {
  return x * normal.x + y * normal.y + z * normal.z;
}
