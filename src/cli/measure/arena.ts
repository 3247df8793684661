import { addEntity, createWorld } from 'bitecs';
import { addCollider, type CharacterWorld, disposeCharacters, withCharacters } from 'bitecs-character';
import type { Level } from '../levels/level';

export const TICKS_PER_SECOND = 60;

/** A world that holds the level and has room for `count` characters. */
export function createArena(level: Level, count: number, threads: number): CharacterWorld {
  const world = withCharacters(createWorld(), { maxEntities: count + 1, threads, tick: 1 / TICKS_PER_SECOND });
  addCollider(world, addEntity(world), { mesh: { positions: level.positions } });
  return world;
}

/** Lends out an arena on one thread. */
export function inArena<T>(level: Level, count: number, use: (world: CharacterWorld) => T): T {
  const world = createArena(level, count, 1);
  try {
    return use(world);
  } finally {
    disposeCharacters(world);
  }
}
