// Adding one collider and removing it. A ray follows each, so that work put off until the next query is counted.
import { addEntity, createWorld, removeEntity } from 'bitecs';
import { addCollider, raycast, withCharacters } from 'bitecs-character';
import { median, timeOf } from '../support/timing.mjs';
import { buildYard, yardSpawns } from '../support/yard.mjs';

export function measure({ still, rounds }) {
  const world = withCharacters(createWorld(), { maxEntities: still + 10 });
  buildYard(world, { still, moving: 0 });
  const look = ([x, , z]) => raycast(world, [x, 5, z], [0, -1, 0], 10);
  const times = yardSpawns(2 * rounds).map((position) =>
    timeOf(() => {
      const eid = addCollider(world, addEntity(world), { box: [1, 1, 1], position });
      look(position);
      removeEntity(world, eid);
      look(position);
    }),
  );
  return { micros: 1000 * median(times.slice(rounds)) };
}
