import type { CharacterComponents, CharacterWorld } from 'bitecs-character';

export function componentsOf(world: CharacterWorld): CharacterComponents {
  if (!world?.characters) throw new TypeError('This world has no characters. Call withCharacters on it first.');
  return world.characters;
}

/** Checks only that each entity has a row. Asking bitECS about every one would cost more than drawing it. */
export function checkEntities({ Position }: CharacterComponents, eids: ArrayLike<number>): void {
  if (typeof eids?.length !== 'number') throw new TypeError('eids must be a list of entities, such as query returns.');
  const rows = Position.x.length;
  for (let i = 0; i < eids.length; i++) {
    const eid = eids[i];
    if (!Number.isInteger(eid) || eid < 0 || eid >= rows)
      throw new RangeError(`eids[${i}] must be an entity from 0 to ${rows - 1}, and is ${eid}.`);
  }
}
