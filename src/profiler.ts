// Times each system, by standing a timed copy of the schedule in for the real one.
import { type Pass, SCHEDULE } from './schedule';
import { type CharacterWorld, stateOf } from './state';

export interface SystemCost {
  name: string;
  milliseconds: number;
}

export interface ProfilerReport {
  ticks: number;
  /** The total for each system over those ticks, in the order in which they run. */
  systems: SystemCost[];
}

export interface Profiler {
  stop(): ProfilerReport;
}

export function startProfiler(world: CharacterWorld): Profiler {
  const state = stateOf(world);
  if (state.schedule !== SCHEDULE) throw new Error('A profiler is already running in this world. Stop it first.');
  const firstTick = state.ticks;
  const systems: SystemCost[] = [];

  function timed({ name, run, needs }: Pass): Pass {
    const cost = systems.find((system) => system.name === name) ?? { name, milliseconds: 0 };
    if (!systems.includes(cost)) systems.push(cost);
    return {
      name,
      needs,
      run(sim, ids, begin, end) {
        const start = performance.now();
        run(sim, ids, begin, end);
        cost.milliseconds += performance.now() - start;
      },
    };
  }

  state.schedule = {
    before: SCHEDULE.before.map(timed),
    round: SCHEDULE.round.map(timed),
    after: SCHEDULE.after.map(timed),
  };
  let report: ProfilerReport | undefined;
  return {
    stop() {
      if (!report) state.schedule = SCHEDULE;
      report ??= { ticks: state.ticks - firstTick, systems: systems.filter((system) => system.milliseconds > 0) };
      return report;
    },
  };
}
