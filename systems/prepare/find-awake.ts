// Lists the characters that take part in the sub-steps.

import { Count } from '../context/counts';
import type { Simulation } from '../context/simulation';
import { isAsleep } from '../context/sleep';

export function findAwakeSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { chunks } = sim;
  const { active } = chunks;
  let activeEnd = begin;
  for (let i = begin; i < end; i++) if (!isAsleep(sim, ids[i])) active[activeEnd++] = ids[i];
  chunks.setActiveEnd(chunks.chunkAt(begin), activeEnd);
  sim.counts[Count.Sleepers] += end - activeEnd;
}
