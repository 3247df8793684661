import { defining, hidden, SAVED_VECTOR } from './schema';

/** Metres a second. A walker's velocity is horizontal, even on a slope. */
export const Velocity = defining(SAVED_VECTOR);

/** The part of the velocity that came from a moving base, and is still decaying. */
export const Inherited = hidden(SAVED_VECTOR);
