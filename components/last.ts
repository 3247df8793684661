import { Capsule } from './capsule';
import { type Schema, VECTOR } from './columns';
import { MovementMode } from './movement-mode';

/** The character as the last tick left it, which shows what a game has written since. Not visible to games. */
export const Last = {
  ...VECTOR,
  ...Capsule,
  profile: ['i32'],
  mode: MovementMode.mode,
  /** 0 when it is new or was teleported, and has yet to look for its floor. */
  placed: ['u8'],
  /** The level's version while standing still is known to change nothing, and otherwise 0. */
  sleepVersion: ['i32'],
  /** 1 once it has looked for volumes from where it has settled. */
  sawVolumes: ['u8'],
} as const satisfies Schema;

/** Kept only for characters with `moveEvents`. */
export const LastVelocity = VECTOR;
