// The spread of tick times, and the collections among them. Input is recorded first, so any garbage is the step's.
import { GCProfiler } from 'node:v8';
import { stepCharacters } from 'bitecs-character';
import { createWandering } from '../../test/support/crowd.js';
import { startCrowd } from '../support/crowd.mjs';
import { median, quantile } from '../support/timing.mjs';

const WARM_TICKS = 200;
const TICKS = 400;

export async function measure(job) {
  const { controller, count } = await startCrowd(job);
  const { world, eids } = controller;
  const { Input } = world.characters;
  const { x, z, jump, next } = createWandering(count);
  const frames = Array.from({ length: WARM_TICKS + TICKS }, () => {
    next();
    return { x: Float32Array.from(x), z: Float32Array.from(z), jump: jump.slice() };
  });
  const times = new Float64Array(frames.length);

  function play(from, to) {
    for (let t = from; t < to; t++) {
      Input.x.set(frames[t].x, eids[0]);
      Input.z.set(frames[t].z, eids[0]);
      Input.jump.set(frames[t].jump, eids[0]);
      const start = performance.now();
      stepCharacters(world);
      times[t] = performance.now() - start;
    }
  }

  play(0, WARM_TICKS / 2);
  globalThis.gc();
  play(WARM_TICKS / 2, WARM_TICKS);
  const collector = new GCProfiler();
  collector.start();
  play(WARM_TICKS, frames.length);
  const collections = collector.stop().statistics.length;
  const steady = times.subarray(WARM_TICKS);
  return { ticks: TICKS, medianMs: median(steady), p99Ms: quantile(steady, 0.99), collections };
}
