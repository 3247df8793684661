import { type CharacterWorld, runtimeForCharacter } from '../runtime/runtime';

/** The collider or character that a character stands on, or the collider that a projectile rests on. 0 if there is none. */
export function getBase(world: CharacterWorld, eid: number): number {
  const { FloorState, Rest } = runtimeForCharacter(world, eid).components;
  return FloorState.grounded[eid] !== 0 ? FloorState.collider[eid] : Rest.collider[eid];
}
