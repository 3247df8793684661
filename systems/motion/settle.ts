import type { Mover } from '../context/mover';

/** Notes that a sub-step changed nothing, so that the character may sleep, unless neighbours are moving it. */
export function settle({ components: { Last, Crowding }, id, tick, fences }: Mover): void {
  if (tick.reference || fences.pressed || Crowding.drift[id] !== 0) return;
  Last.sleepVersion[id] = tick.version;
}
