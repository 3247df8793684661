// Lists the characters that take part in the sub-steps.

import { Count } from '../context/counts';
import type { Simulation } from '../context/simulation';
import { isAsleep } from '../context/sleep';
import { Feature } from '../context/tick';
import { isFrozen } from '../context/time-scale';

export function findAwakeSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { components, tick, chunks } = sim;
  const { asleep } = components.TickState;
  for (let i = begin; i < end; i++) asleep[ids[i]] = isAsleep(components, tick, ids[i]) ? 1 : 0;
  if ((sim.features & Feature.TimeScales) !== 0)
    for (let i = begin; i < end; i++) if (isFrozen(components, ids[i])) asleep[ids[i]] = 1;
  sim.counts[Count.Sleepers] += end - chunks.listAwake(chunks.chunkAt(begin), asleep);
}
