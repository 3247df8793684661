import { addEntity, createWorld } from 'bitecs';
import {
  addCharacter,
  addCollider,
  disposeCharacters,
  stepCharacters,
  updateProfile,
  withCharacters,
} from 'bitecs-character';
import { expect, test } from 'vitest';
import { createGame } from './game/game.js';
import { recordExcerpt, repeats } from './replays.js';
import { soak } from './soak.js';

// The second seed is in the field, and is played on two threads too. The fourth is in the rubble.
test.each([1, 2, 3, 4, 5, 6])('a slice of the soak finds no fault, seed %i', async (seed) => {
  expect((await soak({ seed, ticks: 200 }, 10)).faults).toEqual([]);
});

test('a replay notices a difference of a millionth', () => {
  const game = createGame({ seed: 1, ticks: 99, features: ['rally'] });
  const excerpt = recordExcerpt(game, 0);
  expect(repeats(game, excerpt)).toBe(true);
  updateProfile(game.world, game.cast[0].profile, { acceleration: 20.00002 });
  expect(repeats(game, excerpt)).toBe(false);
  disposeCharacters(game.world);
});

test('a hundred worlds can be created, stepped and disposed of in one process', () => {
  for (let i = 0; i < 100; i++) {
    const world = withCharacters(createWorld(), { maxEntities: 10_000 });
    addCollider(world, addEntity(world), { box: [9, 2 * i + 2, 9] });
    const eid = addCharacter(world, addEntity(world), { position: [0, i + 1.02, 0] });
    for (let tick = 0; tick < 9; tick++) stepCharacters(world);
    expect(world.characters.Position.y[eid]).toBeCloseTo(i + 1.01, 3);
    disposeCharacters(world);
  }
});
