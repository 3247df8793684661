import { defining, SAVED_QUATERNION } from './schema';

/** The way the character faces, as a unit quaternion. Forward is +Z. */
export const Rotation = defining(SAVED_QUATERNION);
