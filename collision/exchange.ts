// The block of f64 slots through which a query and its answer cross between TypeScript and the kernel.
// Both compilers read this file, so it holds only constants.

// The question. The probe is an upright capsule, given by the centre of its lower sphere.
export const CENTRE = 0;
export const RADIUS = 3;
export const AXIS = 4;
export const SLOP = 5;
export const MOVE = 6;
export const REACH = 9;
export const LEAST_FACE_Y = 10;
export const HIGHEST_EDGE = 11;

// The answer.
export const MEASURE = 12;
export const POINT = 13;
export const NORMAL = 16;
export const FACE = 19;
export const ON_EDGE = 22;
export const ENTITY = 23;
export const CLEARANCE = 24;

// A collider's pose: its position, then its rotation as a column-major 3 by 3 matrix.
export const POSITION = 25;
export const BASIS = 28;

export const SLOTS = 40;

/** The size of one probe's cache, which the memory is made with room for. */
export const CACHE_BYTES = 960;
