// Ticks with and without the profiler, by turns in one process: two processes differ by more than it costs.
import { startProfiler } from 'bitecs-character';
import { startCrowd, warmUp } from '../support/crowd.mjs';
import { median } from '../support/timing.mjs';

const TURNS = 30;
const TICKS_A_TURN = 5;

export async function measure(job) {
  const crowd = await startCrowd(job);
  const turn = () => Array.from({ length: TICKS_A_TURN }, () => crowd.tick().stepMs);
  warmUp(crowd, job);
  const [off, on] = [[], []];
  for (let i = 0; i < TURNS; i++) {
    off.push(...turn());
    const profiler = startProfiler(crowd.controller.world);
    on.push(...turn());
    profiler.stop();
  }
  return { offMs: median(off), onMs: median(on) };
}
