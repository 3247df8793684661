// The memory through which queries and results cross between TypeScript and the kernel, and the other numbers that
// the two agree on. Both compilers read this file, so it holds only constants.

// The memory is a row of query slots. Each holds one query about a capsule, and then the result.
// The centre of the capsule's lower sphere is given in the world. The rest is in the capsule's frame, where that centre
// is the origin and Y is up.
export const SLOT_BYTES = 192;
/** The most queries in a batch. */
export const BATCH = 128;
/** The first slot is for a query on its own, and the rest are for a batch. */
export const SLOT_COUNT = 1 + BATCH;

// Fields of four bytes. These are f32:
export const MOVE = 0;
export const RADIUS = 3;
export const AXIS = 4;
export const SLOP = 5;
export const REACH = 6;
export const HIGHEST_EDGE = 7;
/** The kernel writes each vector as four fields. */
export const POINT = 20;
export const NORMAL = 24;
export const FACE = 28;
/** A sweep's time of impact, or any other query's distance. */
export const TIME_OR_DISTANCE = 32;
export const CLEARANCE = 33;
// These are i32:
/** Negative for a capsule that has no cache. */
export const CACHE = 8;
export const FLAGS = 9;
export const MASK = 10;
/** The only entity to see, or the negative of one to pass through, or zero. */
export const ONLY = 11;
/** The entity of the collider that was found, or zero. */
export const ENTITY = 34;
export const ON_EDGE = 35;
export const MATERIAL = 41;
/** The kernel's own notes on a query in progress. */
export const UNCACHED = 38;
export const LOCAL_QUERIES_END = 39;
export const MOVING_COLLIDER = 40;

// Fields of eight bytes, which are f64.
export const CENTRE = 6;
/** The least `y` of a walkable normal, unless a surface has its own. */
export const MIN_WALKABLE_NORMAL_Y = 9;
/** The least `y` of a walkable normal on the surface that was found. */
export const HIT_WALKABLE_NORMAL_Y = 18;

// After the query slots come f64 fields, counted from there.
/** The capsule's three axes in the world. Read only with the `TURNED` flag. */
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
/** The collider's material, unless its triangles have their own. */
export const OWN_MATERIAL = 27;
/** `ONE_WAY` and `TRIANGLE_MATERIALS` bits. */
export const TRAITS = 28;
export const POSE_FIELDS = 30;

export const ONE_WAY = 1;
export const TRIANGLE_MATERIALS = 2;
/** In radii: how far a foot may be below the top of a one-way collider and still be on it. */
export const ONE_WAY_DEPTH = 0.1;

// A query's flags. The first four are also the groups that a collider can be in.
export const STATIC = 1;
export const MOVING = 2;
export const VOLUMES = 4;
export const WATER = 8;
export const GROUPS = STATIC | MOVING | VOLUMES | WATER;
export const TURNED = 16;
/** The query is the first of several about one move, and refills the cache for them if need be. */
export const LEADS = 32;
/** The kernel sets this flag on a ground cast that the cache alone was enough to finish. */
export const FINISHED = 64;
/** The query sees no one-way collider, even from above. */
export const DROPS = 128;

// The kinds of collider. A sphere is a rounded box of no size, and a capsule one of no width.
export const MESH = 0;
export const BOX = 1;
export const CYLINDER = 2;

/** The size of one character's cache, which the memory is made with room for. */
export const CACHE_BYTES = 576;
