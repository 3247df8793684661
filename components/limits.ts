// The ranges within which every computation stays finite and accurate.

/** Metres from the origin, on each axis. */
export const MAX_COORDINATE = 1e7;
/** Metres a second, on each axis. */
export const MAX_SPEED = 1e5;
/** Metres. */
export const MIN_RADIUS = 0.01;
export const MAX_HEIGHT = 1000;
/** A factor, for `MovementMode.speedScale`. */
export const MAX_SPEED_SCALE = 1000;
/** Metres a second squared. */
export const MAX_ACCELERATION = 1e9;
