import type { Schema } from './columns';

/** What the last tick ran into. A normal means nothing while its flag is 0. */
export const Contacts = {
  onWall: ['u8'],
  onCeiling: ['u8'],
  /** 1 while the capsule overlaps the level and has no way out. */
  stuck: ['u8'],
  /** 1 while a moving collider leaves it no room. */
  crushed: ['u8'],
  wallNormalX: ['f64'],
  wallNormalY: ['f64'],
  wallNormalZ: ['f64'],
  ceilingNormalX: ['f64'],
  ceilingNormalY: ['f64'],
  ceilingNormalZ: ['f64'],
  /** The tick's actual velocity: it counts slopes and steps, but neither teleports nor recovery. */
  velocityX: ['f64'],
  velocityY: ['f64'],
  velocityZ: ['f64'],
} as const satisfies Schema;
