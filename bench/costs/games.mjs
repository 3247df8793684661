// What games really run, beside Jolt. Characters collide in all of it.
import { isolate } from '../support/isolate.mjs';
import { createHorde, createScene } from '../support/scenes.mjs';
import { median } from '../support/timing.mjs';

const RUNS = 3;

/** Ours is the median of several processes, since the compiler's choices vary from one to the next. */
async function against(name, job, controller = 'ours') {
  const ours = [];
  for (let run = 0; run < RUNS; run++) ours.push((await isolate('crowd', { ...job, controller })).micros);
  const jolt = await isolate('crowd', { ...job, controller: 'jolt' });
  return [`${name}: Jolt / ours`, 'µs', jolt.micros, median(ours)];
}

export async function games(sized) {
  const street = { ...createScene('city', sized(4000)), collide: true, warmTicks: 120 };
  return [
    await against('street', street),
    await against('whole game', street, 'ours-game'),
    await against('horde', createHorde(sized(2000))),
    await against('hills', { ...createScene('dense', sized(1000)), collide: true, warmTicks: 120 }),
  ];
}

export async function horde(sized) {
  const job = createHorde(sized(2000));
  const stepMicros = async (options) => (await isolate('crowd', { ...job, ...options })).stepMicros;
  const plain = await stepMicros({});
  return [
    ['avoidance / none', 'µs', await stepMicros({ avoid: true }), plain],
    ['one in fifty a pusher / none', 'µs', await stepMicros({ pusherEvery: 50 }), plain],
  ];
}
