import { addEntity, removeEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import * as api from '../../../src/index.ts';
import { createSampleWorld } from '../../samples/set-up.js';
import { createRandom } from '../../support/random.js';
import { createScene } from '../../support/scene.js';
import { columnNamed, readSample } from './samples.js';
import { loadedSample, played, refusalOf, withChecksum } from './support.js';

const { loadState, saveState, stepCharacters } = api;

/** Overwrites a few bytes at a time. Whatever still loads has to step, and to stay finite. */
function countRefusedMutations({ world, eids }, good, runs) {
  const random = createRandom(2);
  const { Position, Velocity, Rotation } = world.characters;
  const columns = [Position, Velocity, Rotation].flatMap(Object.values);
  let refused = 0;
  for (let i = 0; i < runs * (process.env.MORE_RUNS ?? 1); i++) {
    const from = Math.floor(random(5, good.length));
    const bytes = new Uint8Array(good).fill([0, 255, 127, random(0, 256)][i % 4], from, from + 1 + (i % 7));
    if (refusalOf(world, withChecksum(bytes))) {
      refused++;
      continue;
    }
    for (let tick = 0; tick < 2; tick++) stepCharacters(world);
    const finite = columns.every((column) => eids.every((eid) => Number.isFinite(column[eid])));
    expect(finite, `mutation ${i} at ${from}`).toBe(true);
  }
  return refused;
}

describe('bad bytes', () => {
  const scene = played({ count: 6 }, 60);
  scene.act(60);
  const good = saveState(scene.world);

  const refusal = (bytes, options) => refusalOf(scene.world, bytes, options);

  test('cut short, lengthened or with a bit flipped are refused', () => {
    const random = createRandom(1);
    for (let i = 0; i < 400; i++) {
      const at = i < 30 ? i : Math.floor(random(0, good.length));
      expect(refusal(good.subarray(0, at))).toMatch(/not a whole saved state/);
      expect(refusal(good.with(at, good[at] ^ (1 << (i % 8))))).toMatch(/not a whole saved state|newer/);
    }
    expect(refusal(Uint8Array.of(...good, 0))).toMatch(/damaged/);
    expect(refusal(good.with(4, 3))).toMatch(/version 3.*newer/);
    expect(refusal('text')).toMatch(/Uint8Array/);
  });

  test('with a right checksum are refused, or leave a world that steps and stays finite', () => {
    expect(countRefusedMutations(scene, good, 2500)).toBeGreaterThan(200);
  });

  test.each(['state-v1-full.bin', 'state-v2.bin'])('made from %s are refused or harmless too', (file) => {
    expect(countRefusedMutations(createSampleWorld(api), readSample(file), 200)).toBeGreaterThan(10);
  });

  test.each([
    ['Last.height', 0.5, /a capsule is impossible/],
    ['Last.mode', 9, /mode 9, which this world lacks/],
    ['Nav.triangle', 3, /navmesh triangle 3, which this world lacks/],
    ['Inherited.x', Number.NaN, /Inherited.x is impossible/],
    ['PendingPath.distance', -1, /a path is impossible/],
    ['Source3.secondsLeft', 0, /a motion source is impossible/],
  ])('in which %s is %d are refused', (name, value, message) => {
    const { world } = loadedSample();
    columnNamed(world, name).fill(value);
    expect(refusalOf(createSampleWorld(api).world, saveState(world))).toMatch(message);
  });

  test('are not half loaded when the map throws', () => {
    const { world } = createSampleWorld(api);
    let calls = 0;
    const count = () => void calls++;
    loadState(createSampleWorld(api).world, readSample('state-v2.bin'), { map: count });
    const failLast = () => {
      if (--calls === 0) throw new RangeError('No such entity.');
    };
    expect(refusalOf(world, readSample('state-v2.bin'), { map: failLast })).toBe('No such entity.');
  });

  test('for a world that was set up otherwise are refused', () => {
    expect(refusal(good, { map: new Map([[scene.eids[0], 1]]) })).toMatch(/as a character/);
    expect(refusal(good, { map: new Map([[scene.eids[0], scene.eids[1]]]) })).toMatch(/both/);
    const plain = createScene({ profile: {} });
    api.setProfile(plain.world, plain.eid, api.defineProfile(plain.world));
    plain.step();
    expect(() => loadState(createScene().world, saveState(plain.world))).toThrow(/profile 2/);
    expect(() => saveState(plain.world, [addEntity(plain.world)])).toThrow(/character/);
  });

  test('that name a floor which has since gone are not bad', () => {
    const faller = createScene();
    faller.step(3);
    const bytes = saveState(faller.world);
    removeEntity(faller.world, faller.colliders[0]);
    loadState(faller.world, bytes);
    expect(faller.step().grounded).toBe(false);
  });
});
