import { VECTOR } from './columns';

/** Metres a second. A walker's is horizontal, even on a slope. */
export const Velocity = VECTOR;
