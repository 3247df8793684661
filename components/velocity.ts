import { VECTOR } from './columns';

/** Metres a second. A walker's is horizontal, even on a slope. */
export const Velocity = VECTOR;

/** The part of it that came from a moving base, while that decays. Not visible to games. */
export const Inherited = VECTOR;
