// Walks a crowd with one of the controllers in `peers`.
import { createChasing, createWandering, TUNING } from '../../test/support/crowd.js';
import { create as createOurs } from '../peers/ours.mjs';
import { median, timeOf } from './timing.mjs';

export const TICK = 1 / 60;

/** A crowd wanders, unless it is `idle` or told to `chase`. The other options go to the controller's `create`. */
export async function startCrowd({ mesh, spawns, idle = false, chase = false, ...options }, create = createOurs) {
  const count = spawns.length;
  const began = performance.now();
  const controller = await create({ meshes: mesh ? [mesh] : [], tuning: TUNING, capacity: count, ...options });
  const buildMs = performance.now() - began;
  const spawnMs = timeOf(() => {
    for (const [x, y, z] of spawns) controller.spawn(x, y, z);
  });

  const out = { x: 0.5, y: 0.5, z: 0.5, grounded: false };
  const places = Float64Array.from(spawns.flat());
  const { x, z, jump, next } = chase ? createChasing(places) : createWandering(count);

  function write() {
    for (let i = 0; i < count; i++) controller.setInput(i, x[i], z[i], jump[i] === 1);
  }

  function read() {
    for (let i = 0; i < count; i++) {
      controller.read(i, out);
      places[3 * i] = out.x;
      places[3 * i + 1] = out.y;
      places[3 * i + 2] = out.z;
    }
  }

  /** `ms` is everything that a game pays for: giving input, stepping, and reading the result. */
  function tick() {
    if (!idle) next();
    const writeMs = timeOf(write);
    const stepMs = timeOf(() => controller.step(TICK));
    return { stepMs, ms: writeMs + stepMs + timeOf(read) };
  }

  return { controller, count, places, buildMs, spawnMs, tick };
}

/** Lets the crowd land and get up to speed, and the compiler finish. */
export function warmUp(crowd, { warmTicks = 60, warmSeconds = 0 }) {
  const until = performance.now() + 1000 * warmSeconds;
  for (let t = 0; t < warmTicks || performance.now() < until; t++) crowd.tick();
}

/** Microseconds for each character in the median tick, and the mean speed over the ground. */
export function timeCrowd(crowd, { ticks = 60, seconds = 0, ...warming }, afterTick) {
  const { count, places } = crowd;
  warmUp(crowd, warming);
  let distance = 0;
  const samples = [];
  const until = performance.now() + 1000 * seconds;
  while (samples.length < ticks || performance.now() < until) {
    const before = places.slice();
    samples.push(crowd.tick());
    for (let i = 0; i < 3 * count; i += 3) distance += Math.hypot(places[i] - before[i], places[i + 2] - before[i + 2]);
    afterTick?.();
  }
  const micros = (field) => (1000 * median(samples.map((sample) => sample[field]))) / count;
  return { micros: micros('ms'), stepMicros: micros('stepMs'), speed: distance / count / samples.length / TICK };
}
