// Each round adds a chunk of ground with a crate and a character on it, removes the oldest chunk, and steps.
import { addEntity, createWorld, removeEntity } from 'bitecs';
import { addCharacter, addCollider, stepCharacters, withCharacters } from 'bitecs-character';
import { createRandom } from '../../test/support/random.js';
import { memoryInUse } from '../support/memory.mjs';

const LOADED = 16;
const WIDTH = 16;

export function measure({ rounds }) {
  const world = withCharacters(createWorld(), { maxEntities: 4 * LOADED });
  const random = createRandom(1);
  const chunks = [];

  function load(round) {
    // Chunks differ in size, so that a freed block seldom fits the next one exactly.
    const columns = Math.floor(random(6, 20));
    const heights = Float32Array.from({ length: columns * columns }, () => random(0, 0.2));
    const heightfield = { heights, columns, spacing: WIDTH / (columns - 1) };
    const [x, z] = [WIDTH * (round % 100), WIDTH * Math.floor(round / 100)];
    return [
      addCollider(world, addEntity(world), { heightfield, position: [x, 0, z] }),
      addCollider(world, addEntity(world), { box: [1, 1, 1], position: [x + 2, 0.5, z + 2] }),
      addCharacter(world, addEntity(world), { position: [x + 4, 0.3, z + 4] }),
    ];
  }

  let early;
  for (let round = 0; round < rounds; round++) {
    chunks.push(load(round));
    if (chunks.length > LOADED) for (const eid of chunks.shift()) removeEntity(world, eid);
    stepCharacters(world);
    if (round === Math.floor(rounds / 5)) early = memoryInUse();
  }
  const late = memoryInUse();
  stepCharacters(world); // keeps the world alive through that collection
  return { early, late };
}
