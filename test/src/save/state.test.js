import { addEntity, removeEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import * as api from '../../../src/index.ts';
import { checksum } from '../../../src/save/bytes.ts';
import { createEverything, playEverything } from '../../support/everything.js';
import { forAll, seeds } from '../../support/property.js';
import { createRandom } from '../../support/random.js';
import { createScene } from '../../support/scene.js';

const { loadState, readEvents, saveState, stepCharacters } = api;

function played(options, ticks) {
  const scene = createEverything(api, { count: 60, ...options });
  playEverything(api, scene, 0, ticks);
  return scene;
}

test('a state saved at any tick replays to the same bits and events, here and in a fresh world', () => {
  forAll({ seed: seeds }, 8, ({ seed }) => {
    const at = 1 + (seed % 150);
    const original = played({ seed }, at);
    // With the tick's requests made, and its platforms sent on their way.
    original.act(at);
    const bytes = saveState(original.world);
    const finish = (scene) => {
      const events = [readEvents(stepCharacters(scene.world))];
      return [playEverything(api, scene, at + 1, at + 70, () => events.push(readEvents(scene.world))), events];
    };
    const expected = finish(original);
    for (const scene of [original, played({ seed }, 0)]) {
      loadState(scene.world, bytes);
      expect(saveState(scene.world)).toEqual(bytes);
      expect(finish(scene)).toEqual(expected);
    }
    const shifted = played({ seed, padding: 13 }, 5);
    loadState(shifted.world, bytes, { map: (eid) => eid + 13 });
    expect(finish(shifted)[0]).toBe(expected[0]);
  });
});

test('the order of the characters changes no bit, with every feature in use', () => {
  expect(played({ reversed: true }, 200).digest()).toBe(played({}, 200).digest());
});

test('chosen characters are saved and loaded alone', () => {
  const scene = played({}, 20);
  const [chosen, other] = scene.eids;
  const { Position } = scene.world.characters;
  const bytes = saveState(scene.world, [chosen]);
  const then = Position.y[chosen];
  playEverything(api, scene, 20, 40);
  const now = Position.y[other];
  loadState(scene.world, bytes);
  expect([Position.y[chosen], Position.y[other]]).toEqual([then, now]);
});

describe('bad bytes', () => {
  const scene = played({ count: 6 }, 60);
  scene.act(60);
  const good = saveState(scene.world);

  /** The error, having checked that it changed nothing. */
  function refusal(bytes, options) {
    const before = saveState(scene.world);
    try {
      loadState(scene.world, bytes, options);
    } catch (error) {
      expect(Buffer.compare(saveState(scene.world), before)).toBe(0);
      expect(error).toBeInstanceOf(RangeError);
      return error.message;
    }
  }

  test('cut short, lengthened or with a bit flipped are refused', () => {
    const random = createRandom(1);
    for (let i = 0; i < 400; i++) {
      const at = i < 30 ? i : Math.floor(random(0, good.length));
      expect(refusal(good.subarray(0, at))).toMatch(/not a whole saved state/);
      expect(refusal(good.with(at, good[at] ^ (1 << (i % 8))))).toMatch(/not a whole saved state|newer/);
    }
    expect(refusal(Uint8Array.of(...good, 0))).toMatch(/damaged/);
    expect(refusal(good.with(4, 2))).toMatch(/version 2.*newer/);
    expect(refusal('text')).toMatch(/Uint8Array/);
  });

  test('with a right checksum are refused, or leave a world that steps and stays finite', () => {
    const random = createRandom(2);
    let refused = 0;
    for (let i = 0; i < 2500 * (process.env.MORE_RUNS ?? 1); i++) {
      const bytes = good.slice();
      const from = Math.floor(random(5, bytes.length));
      bytes.fill([0, 255, 127, random(0, 256)][i % 4], from, from + 1 + (i % 7));
      const view = new DataView(bytes.buffer);
      view.setUint32(bytes.length - 4, checksum(view, bytes.length - 4), true);
      if (refusal(bytes)) {
        refused++;
        continue;
      }
      for (let tick = 0; tick < 2; tick++) stepCharacters(scene.world);
      const { Position, Velocity, Rotation } = scene.world.characters;
      const values = [Position, Velocity, Rotation]
        .flatMap(Object.values)
        .flatMap((column) => scene.eids.map((eid) => column[eid]));
      expect(values.every(Number.isFinite), `mutation ${i} at ${from}`).toBe(true);
    }
    expect(refused).toBeGreaterThan(200);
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
