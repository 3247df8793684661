import { addEntity, createWorld } from 'bitecs';
import { addCharacter, addCollider, disposeCharacters, stepCharacters, withCharacters } from 'bitecs-character';
import { expect, test } from 'vitest';
import { soak } from './scene.js';

test.each([1, 2, 3, 4])('a slice of the soak finds no fault, seed %i', (seed) => {
  expect(soak(seed, 300).faults).toEqual([]);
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
