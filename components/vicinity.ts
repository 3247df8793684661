import { hidden, unsaved } from './schema';

export enum Near {
  Volumes = 1,
  Water = 2,
  Moving = 4,
  Conveyors = 8,
}

/** A cache: a box in the world round the character, and which kinds of shape may be in that box. */
export const Vicinity = hidden({
  lowX: unsaved('f64'),
  lowY: unsaved('f64'),
  lowZ: unsaved('f64'),
  highX: unsaved('f64'),
  highY: unsaved('f64'),
  highZ: unsaved('f64'),
  /** `Near` bits. */
  near: unsaved('u8'),
  /** The `Tick.version` at which `near` was found. Under any other version it means nothing. */
  version: unsaved('i32'),
});
