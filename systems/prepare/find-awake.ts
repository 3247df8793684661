// Lists the characters that take part in the sub-steps.

import { Count } from '../context/counts';
import type { Simulation } from '../context/simulation';
import { isAsleep } from '../context/sleep';

export function findAwakeSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { components, tick, chunks } = sim;
  const { asleep } = components.TickState;
  for (let i = begin; i < end; i++) asleep[ids[i]] = isAsleep(components, tick, ids[i]) ? 1 : 0;
  sim.counts[Count.Sleepers] += end - chunks.listAwake(chunks.chunkAt(begin), asleep);
}
