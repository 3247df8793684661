// What a crowd on `city` costs as one thing about it changes. Characters collide unless it says otherwise.
import { isolate } from '../support/isolate.mjs';
import { createScene, tenfold } from '../support/scenes.mjs';

const city = (count) => ({ ...createScene('city', count), collide: true });
const stepMicros = async (job) => (await isolate('crowd', job)).stepMicros;

export async function sleep(sized) {
  const job = city(sized(10_000));
  return [['sleeping / walking', 'µs', await stepMicros({ ...job, idle: true }), await stepMicros(job)]];
}

export async function scale(sized) {
  const job = { ...city(sized(10_000)), warmTicks: 40, ticks: 30 };
  return [['100,000 / 10,000', 'µs', await stepMicros({ ...job, ...tenfold(job) }), await stepMicros(job)]];
}

export async function threads(sized) {
  const job = city(sized(20_000));
  return [['one thread / two', 'µs', await stepMicros(job), await stepMicros({ ...job, threads: 2 })]];
}

export async function state(sized) {
  const count = sized(10_000);
  const { saveMs, loadMs, tickMs, tickAfterMs, size } = await isolate('state', city(count));
  return [
    ['saveState / tick', 'ms', saveMs, tickMs],
    ['loadState / tick', 'ms', loadMs, tickMs],
    ['tick after a load / tick', 'ms', tickAfterMs, tickMs],
    ['saved for a character', 'bytes', size / count],
  ];
}

export async function profiler(sized) {
  const { onMs, offMs } = await isolate('profiler', city(sized(10_000)));
  return [['tick with the profiler / without', 'ms', onMs, offMs]];
}

export async function options(sized) {
  const job = createScene('city', sized(10_000));
  const neither = await stepMicros(job);
  return [
    ['collision / neither', 'µs', await stepMicros({ ...job, collide: true }), neither],
    ['avoidance / neither', 'µs', await stepMicros({ ...job, avoid: true }), neither],
    ['both / neither', 'µs', await stepMicros({ ...job, collide: true, avoid: true }), neither],
  ];
}

export async function steadiness(sized) {
  const { p99Ms, medianMs, collections, ticks } = await isolate('steadiness', city(sized(10_000)));
  return [
    ['p99 tick / median', 'ms', p99Ms, medianMs],
    [`garbage collections in ${ticks} ticks`, '', collections],
  ];
}

export async function memory(sized) {
  const count = sized(10_000);
  const { mesh, spawns } = tenfold(city(count));
  const job = { mesh, places: Float64Array.from(spawns.flat()) };
  const small = await isolate('footprint', { ...job, count: 2 * count });
  const large = await isolate('footprint', { ...job, count: 10 * count });
  const row = (name, field) => [name, 'bytes', (large[field] - small[field]) / (8 * count)];
  return [
    row('resident, for one more character', 'resident'),
    row('of that, outside the JavaScript heap', 'outsideHeap'),
    row('live in the heap', 'heap'),
    row('reserved in arrays, whether or not it is touched', 'columns'),
  ];
}
