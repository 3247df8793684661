// A cache: a box in the world round each character, and what is in that box besides the static level.
import { MOVING, STATIC, VOLUMES, WATER } from '../collision/query-layout';
import { hidden, UNSAVED_VECTOR, unsaved } from './schema';

/** Kinds of shape, as bits. Each is a group of the level's, and of the static group only conveyors count. */
export const Near = { Conveyors: STATIC, Moving: MOVING, Volumes: VOLUMES | WATER, Water: WATER } as const;

export const VICINITY = {
  Vicinity: hidden({
    /** `Near` bits. */
    near: unsaved('u8'),
    /** The `Tick.version` at which the box was surveyed. Under any other version the survey means nothing. */
    version: unsaved('i32'),
  }),
  VicinityLow: hidden(UNSAVED_VECTOR),
  VicinityHigh: hidden(UNSAVED_VECTOR),
  /** The box round the volumes and moving colliders that were found. */
  OccupiedLow: hidden(UNSAVED_VECTOR),
  OccupiedHigh: hidden(UNSAVED_VECTOR),
};
