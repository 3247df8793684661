import { MotionOverride } from '../context/motion-override';
import type { Mover } from '../context/mover';

/** Notes that a sub-step changed nothing, so that the character may sleep, unless neighbours are moving it. */
export function settle({ components: { Last }, id, tick, overrides }: Mover): void {
  if (tick.reference || (overrides & MotionOverride.Shoved) !== 0) return;
  Last.sleepVersion[id] = tick.version;
}
