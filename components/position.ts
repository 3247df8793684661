import { VECTOR } from './columns';

/** The capsule's lowest point, in metres. Writing it is a teleport. */
export const Position = VECTOR;
