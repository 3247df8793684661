import { expect, test } from 'vitest';
import * as api from '../../../src/index.ts';
import { playEverything } from '../../support/everything.js';
import { forAll, seeds } from '../../support/property.js';
import { played } from './support.js';

const { loadState, readEvents, saveState, stepCharacters } = api;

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
