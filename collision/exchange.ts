// The block of f64 slots through which a query and its answer cross between TypeScript and the kernel,
// and the other numbers that the two agree on. Both compilers read this file, so it holds only constants.

// The question. The probe is a capsule, placed in the world by the centre of its lower sphere.
// Everything else about the question and its answer is in the probe's frame, where that is the origin and Y is up.
export const CENTRE = 0;
export const RADIUS = 3;
export const AXIS = 4;
export const SLOP = 5;
export const MOVE = 6;
export const REACH = 9;
export const FLOOR_Y = 10;
export const HIGHEST_EDGE = 11;
/** The frame's three axes in the world. Read only with the `TURNED` flag. */
export const FRAME = 12;

// The answer.
export const MEASURE = 21;
export const POINT = 22;
export const NORMAL = 25;
export const FACE = 28;
export const ON_EDGE = 31;
export const ENTITY = 32;
/** The least `y` of a walkable normal on the surface that was found. */
export const SURFACE_FLOOR_Y = 33;
export const CLEARANCE = 34;

// A collider's pose: its position, then its rotation as a column-major 3 by 3 matrix.
export const POSITION = 35;
export const BASIS = 38;
/** A mesh's scale, or the half size of a solid's core. */
export const SIZE = 47;
/** How far a solid's surface is from its core. */
export const ROUNDING = 50;
/** What replaces `FLOOR_Y` on the collider, or a negative number. */
export const OWN_FLOOR_Y = 51;
/** Radians by which a moving collider has turned since its last pose. */
export const SPIN = 52;

export const SLOTS = 56;

// A query's flags. The first four are also the groups that a collider can be in.
export const STATIC = 1;
export const MOVING = 2;
export const VOLUMES = 4;
export const WATER = 8;
export const TURNED = 16;
/** The sweep is the first of several queries about one move, and readies the cache for them. */
export const LEADS = 32;

// The kinds of collider. A sphere is a rounded box of no size, and a capsule one of no width.
export const MESH = 0;
export const BOX = 1;
export const CYLINDER = 2;

/** The size of one probe's cache, which the memory is made with room for. */
export const CACHE_BYTES = 960;
