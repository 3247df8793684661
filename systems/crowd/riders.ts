// Carries the characters that stand on another's head, before their own moves.
import type { Simulation } from '../context/simulation';
import { carryOnHead, ridesCharacter } from './heads';

export function ridersSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  for (let i = begin; i < end; i++)
    if (ridesCharacter(sim.components, ids[i], sim.profileOf(ids[i]))) carryOnHead(sim.load(ids[i]));
}
