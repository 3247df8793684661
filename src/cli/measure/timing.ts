import { disposeCharacters, type ProfilerReport, startProfiler, threadsReady } from 'bitecs-character';
import { repeat } from '../progress';
import { createArena } from './arena';
import { type Behaviour, Crowd } from './crowd';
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

export async function timeCrowd(site: Site, count: number, setup: Setup): Promise<Run> {
  const world = createArena(site.level, count, setup.threads);
  try {
    await threadsReady(world);
    const crowd = new Crowd(world, site, count, setup);
    const label = `${count.toLocaleString('en')} characters`;
    repeat(`Warming up ${label}`, WARM_UP_TICKS, () => crowd.step());
    const profiler = startProfiler(world, { window: setup.ticks });
    repeat(`Timing ${label}`, setup.ticks, () => crowd.step());
    return { profile: profiler.stop(), trace: () => profiler.trace() };
  } finally {
    disposeCharacters(world);
  }
}
