import { createWorld } from 'bitecs';
import { addMotionSource, defineProfile, findCharacters, raycast, withCharacters, withPoses } from 'bitecs-character';
import { expectTypeOf } from 'vitest';

const world = withCharacters(createWorld(), { maxEntities: 10 });

expectTypeOf(raycast(world, [0, 0, 0], [1, 0, 0], 9, { characters: -1 })?.isCharacter).toEqualTypeOf<
  boolean | undefined
>();
expectTypeOf(findCharacters(world, [0, 0, 0], 2, { characters: 1, ignore: 1, limit: 3, into: [] })).toEqualTypeOf<
  number[]
>();
expectTypeOf(withPoses(world, [{ eid: 1, position: [0, 0, 0], radius: 1, height: 2 }], () => 'hit')).toBeString();
expectTypeOf(world.characters.Contacts.wall[1]).toBeNumber();
defineProfile(world, { name: 'arrow', piercesCharacters: true });
addMotionSource(world, 1, { velocity: [1, 0, 0], seconds: 1, characters: 'push' });
// @ts-expect-error There is no such way to meet characters.
addMotionSource(world, 1, { velocity: [1, 0, 0], seconds: 1, characters: 'shove' });
