// Finds the characters round a point: for blasts, melee and targeting.

import type { ReadonlyVec3 } from 'gl-matrix';
import { PlacedCapsule } from '../../collision/capsule-set';
import { ALL_LAYERS } from '../../collision/filter';
import { MAX_COORDINATE } from '../../components/limits';
import { between, type Check, checkOptions, type Optional, reject, vector, wholeBetween } from '../options/checks';
import { type CharacterWorld, runtimeOf } from '../runtime/runtime';
import { FILTER_CHECKS } from './queries';

export type FindCharactersOptions = Optional<{
  /** The `characterLayers` to see. The default is all. */
  characters: number;
  /** A character to leave out. */
  ignore: number;
  /** The most characters to return. */
  limit: number;
  /** An array to fill and return, in place of a new one. */
  into: number[];
}>;

const checkCount = wholeBetween(0, Number.MAX_SAFE_INTEGER);
const CHECKS: Record<string, Check> = {
  characters: FILTER_CHECKS.characters,
  ignore: FILTER_CHECKS.ignore,
  limit: (name, value) => value === Infinity || checkCount(name, value),
  into: (name, value) => Array.isArray(value) || reject(name, 'a plain array', value),
};
const checkRadius = between(0, 4 * MAX_COORDINATE);
const NO_OPTIONS: FindCharactersOptions = {};

const sphere = new PlacedCapsule();

/** The characters whose capsules are within `radius` of a point, nearest first. Walls hide nobody. */
export function findCharacters(
  world: CharacterWorld,
  point: ReadonlyVec3,
  radius: number,
  options: FindCharactersOptions = NO_OPTIONS,
): number[] {
  const { characterIndex } = runtimeOf(world);
  vector('point', point);
  checkRadius('radius', radius);
  checkOptions('findCharacters', options, CHECKS);
  const { characters = ALL_LAYERS, ignore = 0, limit, into = [] } = options;
  sphere.centre.from(point);
  sphere.radius = radius;
  sphere.mask = characters | 0;
  sphere.ignore = ignore;
  const found = characterIndex.listTouching(sphere);
  const count = limit !== undefined && limit < found ? limit : found;
  const { capsules } = characterIndex;
  // Setting the length would give up the array's storage.
  while (into.length > count) into.pop();
  for (let i = 0; i < count; i++) into[i] = capsules.listed(i);
  return into;
}
