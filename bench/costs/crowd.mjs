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
  const { serialMs, tickMs } = await isolate('serial', job);
  const withSystem = { ...job, addition: 'system' };
  const [one, two] = [await isolate('by-turns', withSystem), await isolate('by-turns', { ...withSystem, threads: 2 })];
  return [
    ['one thread / two', 'ms', one.offMs, two.offMs],
    ['the same with an empty system', 'ms', one.onMs, two.onMs],
    ['what only one thread can do / tick', 'ms', serialMs, tickMs],
  ];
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

async function costOf(addition, job) {
  const { onMs, offMs } = await isolate('by-turns', { ...job, addition });
  return [[`tick with the ${addition} / without`, 'ms', onMs, offMs]];
}

export const profiler = (sized) => costOf('profiler', city(sized(10_000)));
export const system = (sized) => costOf('system', city(sized(10_000)));
export const bullets = (sized) => costOf('bullets', { ...createScene('plaza', sized(2000)), collide: true });

export async function worlds(sized) {
  const results = await isolate('worlds', { ...city(sized(5000)), worlds: 10, warmTicks: 150 });
  const [first, last] = [results[0], results.at(-1)];
  return [
    ['tenth world / first', 'µs', last.stepMicros, first.stepMicros],
    ['first tick of the first world / of the tenth', 'ms', first.firstTickMs, last.firstTickMs],
    ['addCharacter in the first world / in the tenth', 'µs', first.spawnMicros, last.spawnMicros],
  ];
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
