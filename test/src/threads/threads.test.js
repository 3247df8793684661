import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { addEntity, createWorld } from 'bitecs';
import { afterEach, expect, test, vi } from 'vitest';
import * as api from '../../../src/index.ts';
import { createEverything, playEverything } from '../../support/everything.js';
import { internals } from '../../support/scene.js';

const COUNT = 900;

/** Returns once every worker has taken a chunk, with the world as it began. */
async function threaded(threads) {
  const scene = createEverything(api, { count: COUNT, threads });
  const start = api.saveState(scene.world);
  const profiler = api.startProfiler(scene.world);
  const busy = () =>
    profiler
      .report()
      .systems.find(({ name }) => name === 'sweep-and-slide')
      ?.threads.every(({ mean }) => mean > 0);
  for (let tries = 0; !busy(); tries++) {
    if (tries === 3000) throw new Error('The workers never took a chunk.');
    await sleep(5);
    api.stepCharacters(scene.world);
  }
  profiler.stop();
  api.loadState(scene.world, start);
  return { ...scene, start };
}

function history(scene) {
  const events = [];
  const digest = playEverything(api, scene, 0, 60, (tick) => {
    const { rows, count } = api.getEvents(scene.world);
    events.push(rows.slice(0, count * api.EventField.stride).join());
    // Workers have to hear of changes that are not in shared memory.
    if (tick === 20) api.updateProfile(scene.world, 1, { maxSpeed: 8 });
    if (tick === 40) api.setNavMesh(scene.world, { positions: [-30, 0, -30, 30, 0, -30, 0, 0, 30] });
  });
  return { digest, events };
}

afterEach(() => vi.unstubAllGlobals());

test.each([2, 4])('%d threads give the same bits and events as one, with every feature in use', async (threads) => {
  const scene = await threaded(threads);
  expect(history(scene)).toEqual(history(createEverything(api, { count: COUNT })));
  api.disposeCharacters(scene.world);
});

test('a worker that dies with a chunk makes the step throw, and a reload mends the world', async () => {
  const scene = await threaded(2);
  const { pool } = internals(scene.world);
  pool.deadline = 0.2;
  // As a worker does that has claimed a chunk and then never finishes it.
  const offer = pool.control.offer.bind(pool.control);
  pool.control.offer = (...job) => {
    offer(...job);
    pool.control.claim(pool.epoch, true);
  };
  for (let i = 0; i < 2; i++) expect(() => api.stepCharacters(scene.world)).toThrow(/worker.*reloaded.*disposed/);
  api.loadState(scene.world, scene.start);
  expect(playEverything(api, scene, 0, 5)).toBe(playEverything(api, createEverything(api, { count: COUNT }), 0, 5));
});

test('a worker that dies between ticks is reported', async () => {
  const scene = await threaded(2);
  await internals(scene.world).pool.crew.threads[0].terminate();
  expect(() => api.stepCharacters(scene.world)).toThrow(/worker/);
});

test.each([
  ['module', "import { createWorld } from 'bitecs'; import { withCharacters } from 'bitecs-character';"],
  ['commonjs', "const { createWorld } = require('bitecs'); const { withCharacters } = require('bitecs-character');"],
])('workers do not keep a finished %s program alive', (type, imports) => {
  const program = `${imports} const world = withCharacters(createWorld(), { maxEntities: 9, threads: 3 });
    setTimeout(() => console.log(world[Symbol.for('bitecs-character')].pool.crew.threads.length), 1000);`;
  expect(
    execFileSync(process.execPath, [`--input-type=${type}`, '-e', program], {
      encoding: 'utf8',
      timeout: 30_000,
    }).trim(),
  ).toBe('2');
});

test('without shared memory, threads are refused with the headers to set', () => {
  vi.stubGlobal('crossOriginIsolated', false);
  expect(() => api.withCharacters(createWorld(), { maxEntities: 9, threads: 2 })).toThrow(
    /Opener-Policy.*Embedder-Policy/,
  );
});

test('after threadsReady, workers take part in a loop that never yields', async () => {
  const world = api.withCharacters(createWorld(), { maxEntities: 2000, threads: 2 });
  for (let i = 0; i < 2000; i++) api.addCharacter(world, addEntity(world), { position: [i, 0, 0] });
  await api.threadsReady(world);
  const profiler = api.startProfiler(world);
  const helped = () => profiler.report().systems.some(({ threads }) => threads[1]?.mean > 0);
  for (let tick = 0; tick < 20_000 && !helped(); tick++) api.stepCharacters(world);
  expect(helped()).toBe(true);
  api.disposeCharacters(world);
});
