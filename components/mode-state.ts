// State that only one mode has. Not visible to games.
import { type Schema, VECTOR } from './columns';

export enum NavBasis {
  Unknown = 0,
  Mesh = 1,
  Floor = 2,
}

export const Nav = {
  /** One more than the triangle that it is in, so that 0 means that it has to look. */
  triangle: ['i32'],
  /** What it took its height from last. */
  basis: ['u8'],
  /** How far above that it still is, after a change of basis. */
  offset: ['f64'],
} as const satisfies Schema;

/** The point that a projectile accelerates towards. */
export const Homing = { ...VECTOR, acceleration: ['f64'] } as const satisfies Schema;

export const Crowding = {
  /** From 0 to 1: how far an avoiding character is bearing right, because of those who come the other way. */
  laneBias: ['f64'],
  /** Radians: the way in which it is leaving a pile. 0 when it is in none. */
  drift: ['f64'],
} as const satisfies Schema;
