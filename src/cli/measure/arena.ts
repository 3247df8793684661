import { addEntity, createWorld } from 'bitecs';
import { addCollider, type CharacterWorld, disposeCharacters, withCharacters } from 'bitecs-character';
import type { Level } from '../levels/level';

export const TICKS_PER_SECOND = 60;

/** Lends out a world that holds the level and has room for `count` characters. */
export function inArena<T>(level: Level, count: number, threads: number, use: (world: CharacterWorld) => T): T {
  const world = withCharacters(createWorld(), { maxEntities: count + 1, threads, tick: 1 / TICKS_PER_SECOND });
  try {
    addCollider(world, addEntity(world), { mesh: { positions: level.positions } });
    return use(world);
  } finally {
    disposeCharacters(world);
  }
}
