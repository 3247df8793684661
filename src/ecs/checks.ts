// Checks on the worlds and entities that a game passes in.
import { entityExists, type World } from 'bitecs';
import { describe } from '../options/checks';
import { hasVersionedIds, isWorld } from './internals';

export function checkWorld(world: object): void {
  if (!isWorld(world))
    throw new TypeError('withCharacters needs a world from createWorld in bitECS 0.4. A bitECS 0.3 world will not do.');
  if (hasVersionedIds(world)) {
    throw new TypeError(
      'withCharacters cannot use versioned entity ids (withVersioning): they are too large to index typed arrays.',
    );
  }
  if ('characters' in world)
    throw new TypeError('This world already has a "characters" property. Call withCharacters once for each world.');
}

export function checkExists(world: World, id: number): void {
  if (!Number.isInteger(id) || !entityExists(world, id))
    throw new RangeError(`Entity ${describe(id)} does not exist in this world.`);
}
