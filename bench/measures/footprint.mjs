// The memory of a process with a walking crowd in it.
import { addEntity, createWorld } from 'bitecs';
import { addCharacter, addCollider, disposeCharacters, stepCharacters, withCharacters } from 'bitecs-character';
import { memoryInUse } from '../support/memory.mjs';

export function measure({ mesh, places, count }) {
  const before = memoryInUse();
  const world = withCharacters(createWorld(), { maxEntities: count + 1 });
  const { Input } = world.characters;
  addCollider(world, addEntity(world), { mesh });
  for (let i = 0; i < count; i++) {
    const eid = addCharacter(world, addEntity(world), { position: places.subarray(3 * i, 3 * i + 3) });
    Input.x[eid] = Math.cos(i);
    Input.z[eid] = Math.sin(i);
  }
  for (let tick = 0; tick < 60; tick++) stepCharacters(world);
  const after = memoryInUse();
  disposeCharacters(world);
  const grown = (field) => after[field] - before[field];
  return {
    resident: grown('resident'),
    heap: grown('heap'),
    outsideHeap: grown('resident') - grown('heapReserved'),
    columns: grown('script') - grown('heap'),
  };
}
