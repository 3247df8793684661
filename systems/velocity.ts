// Begins a sub-step: each character's mode updates the velocity and proposes a move.
import type { Simulation } from './context/simulation';
import { beginSubstep } from './modes/substep';

/** @flatten */
export function velocitySystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  for (let i = begin; i < end; i++) beginSubstep(sim.select(ids[i]), sim.round);
}
