import { Capsule } from './capsule';
import { MovementMode } from './movement-mode';
import { hidden, SAVED_VECTOR, saved, unsaved } from './schema';

/** The character as the last tick left it, which shows what a game has written since. */
export const Last = hidden({
  ...SAVED_VECTOR,
  ...Capsule.fields,
  profile: saved('i32'),
  mode: MovementMode.fields.mode,
  /** 0 for a new or teleported character that has yet to look for its floor. */
  placed: saved('u8'),
  /** `Tick.version` while standing still is known to change nothing, and otherwise 0. */
  sleepVersion: unsaved('i32'),
});

/** The velocity as the last tick left it. Kept only for characters with `moveEvents`. */
export const LastVelocity = hidden(SAVED_VECTOR);
