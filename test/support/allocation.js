// Prints the bytes that a warmed-up frame of the built package allocates for each character.
import { getHeapStatistics } from 'node:v8';
import { addEntity, createWorld } from 'bitecs';
import { addCharacter, addCollider, updateCharacters, withCharacters } from 'bitecs-character';
import { createWandering, findSpawns } from './crowd.js';
import { createLevel } from './levels.js';
import { createOracle } from './oracle.js';

const COUNT = 4000;
const level = createLevel('city');
const columns = (...fields) => Object.fromEntries(fields.map((field) => [field, new Float32Array(COUNT + 2)]));
const transform = { position: columns('x', 'y', 'z'), rotation: columns('x', 'y', 'z', 'w') };
const world = withCharacters(createWorld(), { maxEntities: COUNT + 1, transform });
for (const position of findSpawns(level, createOracle([level.mesh]), COUNT))
  addCharacter(world, addEntity(world), { position });
addCollider(world, addEntity(world), { mesh: level.mesh });

const { Input } = world.characters;
const inputs = createWandering(COUNT);
const heapUsed = () => getHeapStatistics().used_heap_size;

function measure(action) {
  const before = heapUsed();
  action();
  return heapUsed() - before;
}

const frames = Array.from({ length: 1200 }, () => {
  inputs.next();
  for (const field of ['x', 'z', 'jump']) Input[field].set(inputs[field], 1);
  return measure(() => updateCharacters(world, 1 / 60)) - measure(() => {});
});
console.log(frames.slice(-101).sort((a, b) => a - b)[50] / COUNT);
