// The long soak: npm run soak -- --millions 100 --seed 1 --judge-every 1
import { parseArgs } from 'node:util';
import { soak } from './scene.js';

const TICKS = 2500;
const text = (value) => ({ type: 'string', default: String(value) });
const { values } = parseArgs({ options: { millions: text(100), seed: text(1), 'judge-every': text(1) } });

let steps = 0;
let faults = 0;
for (let seed = Number(values.seed); steps < values.millions * 1e6; seed++) {
  const scene = soak(seed, TICKS, Number(values['judge-every']));
  steps += scene.steps;
  faults += scene.faults.length;
  for (const fault of scene.faults) console.log(fault);
  // Finalizers run only between tasks.
  await new Promise(setImmediate);
  if (steps % 5e6 === 0) console.log(`${steps / 1e6} million steps, ${Math.round(process.memoryUsage.rss() / 1e6)} MB`);
}
console.log(`${faults} faults in ${steps} character-steps`);
process.exitCode = faults === 0 ? 0 : 1;
