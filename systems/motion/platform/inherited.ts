// A base stays a character's frame of reference after the character has left it. `Velocity` is the world's in the air,
// so each rule for a falling character runs between `toBaseFrame` and `toWorldFrame`.

import { ColliderFlag } from '../../../components/collider-state';
import { Mode } from '../../../components/movement-mode';
import { Vec3 } from '../../../math/vec3';
import type { Character, Mover } from '../../context/mover';
import { colliderVelocity } from './collider-motion';

/** Metres a second. Velocities that differ by less are the same but for rounding, even that of an engine's f32 poses. */
const SAME_VELOCITY = 0.01;

const inherited = new Vec3();
const theirs = new Vec3();

export function hasInherited({ Inherited }: Character['components'], id: number): boolean {
  return Inherited.x[id] !== 0 || Inherited.y[id] !== 0 || Inherited.z[id] !== 0;
}

/**
 * Loads `inherited`. False if the character is not falling or has inherited nothing.
 * A save from 0.1.0 may hold a value for another mode.
 */
function load({ components, id }: Character): boolean {
  if (!hasInherited(components, id) || components.MovementMode.mode[id] !== Mode.Falling) return false;
  inherited.load(components.Inherited, id);
  return true;
}

export function toBaseFrame(m: Character, velocity: Vec3): void {
  if (load(m)) velocity.subtract(inherited);
}

export function toWorldFrame(m: Character, velocity: Vec3): void {
  if (load(m)) velocity.add(inherited);
}

/** Reduces a base's velocity to the part that a character takes along on leaving. */
export function limitInheritance({ profile }: Character, velocity: Vec3): void {
  if (profile.inheritVelocity === 'none') velocity.clear();
  else if (profile.inheritVelocity === 'noDownward' && velocity.y < 0) velocity.y = 0;
}

export function forgetInherited({ components, id }: Character): void {
  inherited.clear();
  inherited.store(components.Inherited, id);
}

/** Whether a moving collider is at rest in the mover's frame of reference, as a deck and its cabin are. */
export function travelsAlong(m: Mover, collider: number): boolean {
  if ((m.components.ColliderState.flags[collider] & ColliderFlag.Moved) === 0) return false;
  colliderVelocity(m, collider, m.position, theirs);
  toBaseFrame(m, theirs);
  return Math.abs(theirs.x) + Math.abs(theirs.y) + Math.abs(theirs.z) < SAME_VELOCITY;
}
