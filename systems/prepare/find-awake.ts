// Lists the characters that take part in the sub-steps.

import { Count } from '../context/counts';
import type { Simulation } from '../context/simulation';
import { isAsleep } from '../context/sleep';
import { Feature } from '../context/tick';
import { isFrozen } from '../context/time-scale';

export function findAwakeSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { components, tick, chunks } = sim;
  const { asleep } = components.TickState;
  const { Velocity } = components;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    asleep[id] = isAsleep(components, tick, id) ? 1 : 0;
    // The braking that a sleeper skips would have turned a negative zero positive.
    if (asleep[id] !== 0 && !isFrozen(components, id)) Velocity.x[id] = Velocity.y[id] = Velocity.z[id] = 0;
  }
  if ((sim.features & Feature.TimeScales) !== 0)
    for (let i = begin; i < end; i++) if (isFrozen(components, ids[i])) asleep[ids[i]] = 1;
  sim.counts[Count.Sleepers] += end - chunks.listAwake(chunks.chunkAt(begin), asleep);
}
