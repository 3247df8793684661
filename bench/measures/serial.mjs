// The part of a tick that only the calling thread can do.
import { startProfiler } from 'bitecs-character';
import { startCrowd, warmUp } from '../support/crowd.mjs';

const SERIAL = ['colliders', 'paths', 'grid', 'events'];

export async function measure(job) {
  const crowd = await startCrowd(job);
  warmUp(crowd, job);
  const profiler = startProfiler(crowd.controller.world);
  for (let tick = 0; tick < 60; tick++) crowd.tick();
  const { systems, tick } = profiler.stop();
  const serial = systems.filter(({ name }) => SERIAL.includes(name));
  return { serialMs: serial.reduce((sum, { median }) => sum + median, 0), tickMs: tick.median };
}
