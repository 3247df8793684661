// Turns characters whose up is not Y into their own frames, and back.
import type { Simulation } from '../context/simulation';

export function enterFrameSystem({ frames }: Simulation, ids: Uint32Array, begin: number, end: number): void {
  for (let i = begin; i < end; i++) frames.enter(ids[i]);
}

export function leaveFrameSystem({ frames }: Simulation, ids: Uint32Array, begin: number, end: number): void {
  for (let i = begin; i < end; i++) frames.leave(ids[i]);
}

export function resumeFrameSystem({ frames }: Simulation, ids: Uint32Array, begin: number, end: number): void {
  for (let i = begin; i < end; i++) frames.resume(ids[i]);
}
