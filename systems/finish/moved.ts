// Reports each character that the tick has moved, for profiles that ask.

import { EventType } from '../../components/events';
import { Vec3 } from '../../math/vec3';
import type { Simulation } from '../context/simulation';

const position = new Vec3();
const velocity = new Vec3();

export function movedSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { Position, Velocity, MovementMode, Last, LastVelocity } = sim.components;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    if (!sim.profiles[MovementMode.profile[id]].moveEvents) continue;
    position.load(Last, id);
    velocity.load(LastVelocity, id);
    if (position.x !== Position.x[id] || position.y !== Position.y[id] || position.z !== Position.z[id]) {
      sim.events.add(EventType.Moved, id, 0, position, velocity);
    }
    velocity.load(Velocity, id);
    velocity.store(LastVelocity, id);
  }
}
