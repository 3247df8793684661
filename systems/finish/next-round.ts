// Ends a round of sub-steps, and keeps for the next round the characters that have time left.

import { Count } from '../context/counts';
import type { Simulation } from '../context/simulation';

/** Rounds allowed after the last sub-step, for the changes of mode within it. */
const SPARE_ROUNDS = 3;
/** Seconds. Less than this is rounding. */
const NO_TIME = 1e-9;

export function nextRoundSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { chunks, counts } = sim;
  const { timeLeft } = sim.components.TickState;
  let activeEnd = begin;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    if (timeLeft[id] <= NO_TIME) continue;
    if (sim.round + 1 < sim.profileOf(id).maxSubsteps + SPARE_ROUNDS) chunks.active[activeEnd++] = id;
    else counts[Count.CapsHit]++;
  }
  chunks.setActiveEnd(chunks.chunkAt(begin), activeEnd);
  counts[Count.Rounds] += end - begin;
}
