import { disposeCharacters, type ProfilerReport, startProfiler, threadsReady } from 'bitecs-character';
import { repeat } from '../progress';
import { createArena, TICKS_PER_SECOND } from './arena';
import { type Behaviour, Crowd, SPEED } from './crowd';
import type { Site } from './spots';

export interface Setup extends Behaviour {
  threads: number;
  /** How many ticks are timed. */
  ticks: number;
}

interface Run {
  profile: ProfilerReport;
  trace(): string;
}

/** Untimed, while the crowd gets up to speed and the workers' code is compiled. */
const WARM_UP_TICKS = 60;
/** Caps the warm-up of a horde on a vast level. */
const MAX_GATHERING_TICKS = 10 * TICKS_PER_SECOND;

/** A horde costs most once it is packed, so its outermost members get the time to run to the middle. */
function gatheringTicks({ spots, spacing }: Site, count: number): number {
  const radius = spacing * Math.sqrt(Math.min(count, spots.length) / Math.PI);
  return Math.min(Math.ceil((radius / SPEED) * TICKS_PER_SECOND), MAX_GATHERING_TICKS);
}

export async function timeCrowd(site: Site, count: number, setup: Setup): Promise<Run> {
  const world = createArena(site.level, count, setup.threads);
  try {
    await threadsReady(world);
    const crowd = new Crowd(world, site, count, setup);
    const label = `${count.toLocaleString('en')} characters`;
    const untimed = WARM_UP_TICKS + (setup.chase ? gatheringTicks(site, count) : 0);
    repeat(`Warming up ${label}`, untimed, () => crowd.step());
    const profiler = startProfiler(world, { window: setup.ticks });
    repeat(`Timing ${label}`, setup.ticks, () => crowd.step());
    return { profile: profiler.stop(), trace: () => profiler.trace() };
  } finally {
    disposeCharacters(world);
  }
}
