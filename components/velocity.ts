import { defining, hidden, SAVED_VECTOR } from './schema';

/** Metres a second. A walker's velocity is horizontal, even on a slope. */
export const Velocity = defining(SAVED_VECTOR);

/** The part of a falling character's velocity that came from its base. Air control and braking are relative to this. */
export const Inherited = hidden(SAVED_VECTOR);
