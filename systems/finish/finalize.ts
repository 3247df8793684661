// Ends the tick: notes where each character is, and how fast it really went.
import type { Simulation } from '../context/simulation';

export function finalizeSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { Position, Contacts, Last } = sim.components;
  const perSecond = 1 / sim.tick.seconds;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    const x = Position.x[id];
    const y = Position.y[id];
    const z = Position.z[id];
    Contacts.velocityX[id] = (x - Last.x[id]) * perSecond;
    Contacts.velocityY[id] = (y - Last.y[id]) * perSecond;
    Contacts.velocityZ[id] = (z - Last.z[id]) * perSecond;
    Last.x[id] = x;
    Last.y[id] = y;
    Last.z[id] = z;
  }
}
