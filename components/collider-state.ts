// What the systems know of a collider, in its entity's row. Not visible to games.
import { type Schema, VECTOR } from './columns';
import { Rotation } from './rotation';

export enum ColliderFlag {
  /** Its pose changed in this tick. */
  Moved = 1,
  Conveyor = 2,
  /** It has a mass, and characters push it. */
  Dynamic = 4,
  NoStepping = 8,
}

export const ColliderState = {
  flags: ['u8'],
  friction: ['f64'],
  material: ['i32'],
  mass: ['f64'],
} as const satisfies Schema;

/** This tick's change of pose, while `Moved` is set: where it came from and went to, and the rotation between. */
export const ColliderFrom = VECTOR;
export const ColliderTo = VECTOR;
export const ColliderTurn = Rotation;
/** That rotation as radians about each axis. */
export const ColliderSpin = VECTOR;
/** The velocity of its surface, in the world. */
export const ColliderConveyor = VECTOR;
