// Walks the same crowd through the same generated levels with each controller.
import { fork } from 'node:child_process';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { findSpawns } from '../test/support/crowd.js';
import { createLevel, LEVELS } from '../test/support/levels.js';
import { createOracle } from '../test/support/oracle.js';

const text = (value) => ({ type: 'string', default: String(value) });
const { values } = parseArgs({
  options: { levels: text(LEVELS), peers: text('jolt,rapier'), count: text(2000), ticks: text(60) },
});

function time(job) {
  const child = fork(new URL('crowd-process.mjs', import.meta.url), { serialization: 'advanced' });
  child.send(job);
  return new Promise((resolve, reject) => {
    child.once('message', resolve);
    child.once('close', (code) => reject(new Error(`${job.controller} ended with code ${code} and no result`)));
  });
}

console.log(`${cpus()[0].model}, Node ${process.version}, ${values.count} characters`);
for (const name of values.levels.split(',')) {
  const level = createLevel(name);
  const spawns = findSpawns(level, createOracle([level.mesh]), Number(values.count));
  const table = {};
  let ours;
  for (const controller of ['ours', ...values.peers.split(',')]) {
    const { micros, buildMs, speed } = await time({
      controller,
      mesh: level.mesh,
      spawns,
      ticks: Number(values.ticks),
    });
    ours ??= micros;
    table[controller] = {
      'µs a step': +micros.toFixed(2),
      'times ours': +(micros / ours).toFixed(1),
      'build ms': Math.round(buildMs),
      'mean m/s': +speed.toFixed(2),
    };
  }
  console.log(`\n${name}: ${level.triangles} triangles`);
  console.table(table);
}
