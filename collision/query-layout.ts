// The memory through which questions and answers cross between TypeScript and the kernel, and the other numbers that
// the two agree on. Both compilers read this file, so it holds only constants.

// It is a row of records. Each holds one question about a probe, which is a capsule, and then the answer.
// The centre of the probe's lower sphere is given in the world. The rest is in its frame, where that is the origin and Y is up.
export const SLOT_BYTES = 192;
/** The most probes in a batch. */
export const BATCH = 128;
/** One for a question on its own, and three for each probe of a batch. */
export const SLOT_COUNT = 1 + 3 * BATCH;

// Slots of four bytes. These are f32:
export const MOVE = 0;
export const RADIUS = 3;
export const AXIS = 4;
export const SLOP = 5;
export const REACH = 6;
export const HIGHEST_EDGE = 7;
/** The kernel writes each vector as four slots. */
export const POINT = 20;
export const NORMAL = 24;
export const FACE = 28;
export const MEASURE = 32;
export const CLEARANCE = 33;
// These are i32:
/** Negative for a probe that has no cache. */
export const CACHE = 8;
export const FLAGS = 9;
export const MASK = 10;
/** The only entity to see, or the negative of one to pass through, or zero. */
export const ONLY = 11;
/** That of the collider which was found, or zero. */
export const ENTITY = 34;
export const ON_EDGE = 35;
/** For the kernel's own use. */
export const UNSEEN = 38;
export const SIGHTS_END = 39;
export const MOVERS = 46;

// Slots of eight bytes, which are f64.
export const CENTRE = 6;
/** The least `y` of a walkable normal, unless a surface has its own. */
export const MIN_WALKABLE_NORMAL_Y = 9;
/** That of the surface which was found. */
export const HIT_WALKABLE_NORMAL_Y = 18;
/** Where the centre is after the move. Read only with the `THEN_DROPS` flag. */
export const END = 20;

// After the records come f64 slots, counted from there.
/** The probe's three axes in the world. Read only with the `TURNED` flag. */
export const FRAME = 0;
// A collider's pose: its position, then its rotation as a column-major 3 by 3 matrix.
export const POSITION = 9;
export const BASIS = 12;
/** A mesh's scale, or the half size of a solid's core. */
export const SIZE = 21;
/** How far a solid's surface is from its core. */
export const ROUNDING = 24;
/** What replaces `MIN_WALKABLE_NORMAL_Y` on the collider, or a negative number. */
export const OWN_WALKABLE_NORMAL_Y = 25;
/** Radians by which a moving collider has turned since its last pose. */
export const SPIN = 26;
export const POSE_SLOTS = 28;

// A query's flags. The first four are also the groups that a collider can be in.
export const STATIC = 1;
export const MOVING = 2;
export const VOLUMES = 4;
export const WATER = 8;
export const GROUPS = STATIC | MOVING | VOLUMES | WATER;
export const TURNED = 16;
/** The sweep is the first of several queries about one move, and readies the cache for them. */
export const LEADS = 32;
/** If the sweep is clear, the record is to become a drop from its end. */
export const THEN_DROPS = 64;
/** The kernel sets this when it has. */
export const DROPPED = 128;

// The kinds of collider. A sphere is a rounded box of no size, and a capsule one of no width.
export const MESH = 0;
export const BOX = 1;
export const CYLINDER = 2;

/** The size of one probe's cache, which the memory is made with room for. */
export const CACHE_BYTES = 560;
