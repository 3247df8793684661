// The long soak: npm run soak -- --millions 200 --seed 1 --judge-every 200
// To narrow a fault down, `--features door,rally` gives every scene those features alone.
import { parseArgs } from 'node:util';
import { createWorld } from 'bitecs';
import { disposeCharacters, withCharacters } from 'bitecs-character';
import { soak } from './soak.js';

const TICKS = 1500;
const MAX_DENTS_PER_MILLION = 20;
const text = (value) => ({ type: 'string', default: String(value) });
const { values } = parseArgs({
  options: { millions: text(200), seed: text(1), 'judge-every': text(200), features: { type: 'string' } },
});

// V8 compiles the passes anew for each world that takes over the constant columns. This world keeps those to itself.
const idle = withCharacters(createWorld(), { maxEntities: 9 });

const totals = {};
let steps = 0;
let dents = 0;
let seed = Number(values.seed);
for (; steps < values.millions * 1e6; seed++) {
  const scene = await soak(
    { seed, ticks: TICKS, features: values.features?.split(',') },
    Number(values['judge-every']),
  );
  if (scene.faults.length > 0) console.log(`seed ${seed}: ${scene.features.join(' ')}`);
  const counts = {};
  for (const { kind, tick, text } of scene.faults) {
    counts[kind] = (counts[kind] ?? 0) + 1;
    totals[kind] = (totals[kind] ?? 0) + 1;
    // One fault often brings many of its kind after it.
    if (counts[kind] <= 3) console.log(`  seed ${seed}, tick ${tick}, ${kind}: ${text}`);
  }
  // Finalizers run only between tasks.
  await new Promise(setImmediate);
  const tens = Math.floor(steps / 1e7);
  steps += scene.steps;
  dents += scene.dents.length;
  if (Math.floor(steps / 1e7) > tens)
    console.log(`${Math.round(steps / 1e6)} million steps, ${Math.round(process.memoryUsage.rss() / 1e6)} MB`);
}
disposeCharacters(idle);
const faults = Object.values(totals).reduce((sum, count) => sum + count, 0);
if (faults > 0) console.log(totals);
console.log(`${faults} faults and ${dents} dents in ${steps} character-steps, up to seed ${seed - 1}`);
process.exitCode = faults === 0 && dents <= (MAX_DENTS_PER_MILLION * steps) / 1e6 ? 0 : 1;
