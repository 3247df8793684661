import { MotionOverride } from '../context/motion-override';
import type { Mover } from '../context/mover';

/** Notes that a sub-step changed nothing, so that the character may sleep, unless neighbours are moving it. */
export function settle({ components: { Last }, id, tick, overrides, velocity }: Mover): void {
  // A sleeper would keep a negative zero that another sub-step makes positive.
  if (velocity.isZero()) velocity.clear();
  if (tick.reference || (overrides & MotionOverride.Shoved) !== 0) return;
  Last.sleepVersion[id] = tick.version;
}
