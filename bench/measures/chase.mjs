// A crowd that chases a running target. The mean tick is reported, since searches make some ticks longer than others.

import { vec3 } from 'gl-matrix';
import { TUNING } from '../../test/support/crowd.js';
import { median, quantile, timeOf } from '../support/timing.mjs';

const WARM_TICKS = 200;
const TICKS = 400;
const PROFILED_TICKS = 200;

/** A route has the target's position for each of this many ticks. */
export const ROUTE_TICKS = WARM_TICKS + TICKS + PROFILED_TICKS;

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

export async function measure(job) {
  const { create } = await import(`../peers/${job.controller}.mjs`);
  const crowd = await create({ ...job, tuning: TUNING });
  let tick = 0;
  const play = (length) => Array.from({ length }, () => timeOf(() => crowd.step(tick, job.route[tick++])));
  const micros = (ms) => (1000 * ms) / job.spawns.length;

  play(WARM_TICKS);
  const before = crowd.positions();
  const times = play(TICKS);
  const moved = crowd.positions().map((position, i) => vec3.distance(position, before[i]));
  const systems = crowd.profile?.(() => play(PROFILED_TICKS));
  return {
    micros: micros(mean(times)),
    medianMs: median(times),
    p99Ms: quantile(times, 0.99),
    speed: mean(moved) / (TICKS / 60),
    goalMicros: systems && micros(systems.goals + systems.paths),
  };
}
