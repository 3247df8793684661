import type { Schema } from './columns';

/** What the character stands on. The other fields mean nothing while `hit` is 0. */
export const FloorState = {
  /** 1 while it is supported. */
  grounded: ['u8'],
  /** 1 while its foot touches anything, even a slope that it is sliding down. */
  hit: ['u8'],
  /** 1 if that surface is no steeper than the slope limit. */
  walkable: ['u8'],
  /** 1 if the foot rests on an edge and not within a face. */
  onEdge: ['u8'],
  /** The vertical gap under the foot, in metres. It is the skin unless something else holds the capsule up. */
  distance: ['f64'],
  pointX: ['f64'],
  pointY: ['f64'],
  pointZ: ['f64'],
  /** The normal of the supporting face. On a stair's edge it is the tread's. */
  normalX: ['f64'],
  normalY: ['f64', 1],
  normalZ: ['f64'],
  /** How far the foot rises for each metre that it goes along x, and along z. */
  slopeX: ['f64'],
  slopeZ: ['f64'],
  /** The base: what it stands on, and is carried by. */
  collider: ['entity'],
  /** That collider's `material`. */
  material: ['i32'],
} as const satisfies Schema;
