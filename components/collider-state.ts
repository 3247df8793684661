// What the systems know of a collider, in its entity's row.
import { QUATERNION, scratch, VECTOR } from './schema';

export enum ColliderFlag {
  /** The collider's pose changed in this tick. */
  Moved = 1,
  Conveyor = 2,
  /** The collider has a mass, and characters push it. */
  Dynamic = 4,
  NoStepping = 8,
  /** The collider is a closed mesh with an inside. */
  Solid = 16,
  OneWay = 32,
}

/** A collider with one of these flags takes along what stands on it in this tick. */
export const CARRIES = ColliderFlag.Moved | ColliderFlag.Conveyor;

export const ColliderState = scratch({
  flags: ['u8'],
  friction: ['f64'],
  material: ['i32'],
  mass: ['f64'],
  /** The entity that a volume moves with, or 0. */
  parent: ['entity'],
  /** Metres. No two points of a solid mesh are further apart. */
  diameter: ['f64'],
});

/**
 * This tick's change of pose, while `Moved` is set: the position before, the position after, and the rotation between.
 * `ColliderTo` is valid without the flag too.
 */
export const ColliderFrom = scratch(VECTOR);
export const ColliderTo = scratch(VECTOR);
export const ColliderTurn = scratch(QUATERNION);
/** `ColliderTurn` as radians about each axis. */
export const ColliderSpin = scratch(VECTOR);
/** The velocity of the collider's surface, in the world. */
export const ColliderConveyor = scratch(VECTOR);
