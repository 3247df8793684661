// Walks the same crowd through the same generated levels with each controller.
import { parseArgs } from 'node:util';
import { LEVELS } from '../test/support/levels.js';
import { writeChart } from './support/chart.mjs';
import { isolate } from './support/isolate.mjs';
import { MACHINE } from './support/machine.mjs';
import { createScene } from './support/scenes.mjs';

const text = (value) => ({ type: 'string', default: String(value) });
const { values } = parseArgs({
  options: {
    levels: text(LEVELS),
    peers: text('jolt,physx,rapier,crashcat'),
    count: text(1000),
    ticks: text(20),
    collide: { type: 'boolean', default: false },
    chart: { type: 'string' },
  },
});
const { collide } = values;
const timing = { ticks: Number(values.ticks), warmTicks: 20, warmSeconds: 1, seconds: 1 };

console.log(`${MACHINE}, ${values.count} characters that ${collide ? 'collide with' : 'ignore'} each other`);
const results = [];
for (const level of values.levels.split(',')) {
  const { mesh, triangles, spawns } = createScene(level, Number(values.count));
  const table = {};
  let ours;
  for (const controller of ['ours', ...values.peers.split(',')]) {
    const { micros, buildMs, speed } = await isolate('crowd', { controller, mesh, spawns, collide, ...timing });
    ours ??= micros;
    results.push({ level, controller, micros });
    table[controller] = {
      'µs a step': +micros.toFixed(2),
      'times ours': +(micros / ours).toFixed(1),
      'build ms': Math.round(buildMs),
      'mean m/s': +speed.toFixed(2),
    };
  }
  console.log(`\n${level}: ${triangles} triangles`);
  console.table(table);
}
if (values.chart) writeChart(values.chart, results);
