import RAPIER from '@dimforge/rapier3d-simd-compat';
import { createWorld } from 'bitecs';
import { withCharacters } from 'bitecs-character';
import { linkRapier } from 'bitecs-character/rapier';
import { expectTypeOf } from 'vitest';

const world = withCharacters(createWorld(), { maxEntities: 100 });
const physics = new RAPIER.World({ x: 0, y: -9.81, z: 0 });

// The link hands back the colliders of whichever build of Rapier it was given.
const link = linkRapier(world, physics, { mirror: (collider) => ({ friction: collider.friction() }) });
expectTypeOf(link.colliderOf(1)).toEqualTypeOf<RAPIER.Collider | undefined>();
// @ts-expect-error This is no Rapier world.
linkRapier(world, {});
// @ts-expect-error A mirror's friction is a number.
linkRapier(world, physics, { mirror: () => ({ friction: 'ice' }) });
