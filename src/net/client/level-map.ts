// Finds this world's entity for one of the authority's colliders or volumes. Their ids differ once either side has
// streamed shapes in, because characters and proxies take ids too.
import { query } from 'bitecs';
import { type CharacterWorld, describeShape } from 'bitecs-character';
import type { ShapeRef } from '../wire/update-packet';

export type MapLevel = (eid: number) => number | undefined;

export class LevelMap {
  /** By the authority's id, where that is not this world's. */
  private readonly matches = new Map<number, number>();

  constructor(
    private readonly world: CharacterWorld,
    readonly mapLevel: MapLevel | undefined,
  ) {}

  /** What the game's map gives, or else a shape with the same fingerprint, or else the same id. */
  find({ id, fingerprint }: ShapeRef): number {
    const { world, matches, mapLevel } = this;
    if (mapLevel) return mapLevel(id) ?? id;
    const isMatch = (eid: number): boolean => describeShape(world, eid)?.fingerprint === fingerprint;
    const guess = matches.get(id) ?? id;
    if (isMatch(guess)) return guess;
    const { Collider, Volume } = world.characters;
    const match = [...query(world, [Collider]), ...query(world, [Volume])].find(isMatch);
    if (match !== undefined) matches.set(id, match);
    // `updateCollider` changes a fingerprint, and the two sides may call it at different times.
    return match ?? guess;
  }
}
