import { defining, SAVED_VECTOR } from './schema';

/** The capsule's lowest point, in metres. Writing a position is a teleport. */
export const Position = defining(SAVED_VECTOR);
