// An agent is one character as its neighbours see it for a tick. Both compilers read this file, so it holds only constants.
// Vectors are in the world's axes, and motions are displacements over the whole tick.

export const AGENT_BYTES = 192;

// Fields of four bytes. The first six hold the capsule's centre at the start of the tick, as three f64. These are f32:
export const RADIUS = 6;
/** From the capsule's centre to the centre of each of its spheres. */
export const HALF_AXIS = 7;
/** The motion that neighbours may count on: a base's carry, and a fall. */
export const TRUSTED = 8;
/** How far the agent can get in any direction, apart from steps. */
export const REACH = 11;
/** The rest of the motion that the agent proposes, which a wall may yet stop. */
export const WISH = 12;
export const SKIN = 15;
/** The trusted motion and the pushes, as the pressure solver leaves them. */
export const DRIVE = 16;
/** The mass behind the drive, or 0 if the drive moves nobody. */
export const PUSHING_MASS = 19;
/** The unit direction that the agent's input or path asks for, or zero. */
export const HEADING = 24;
/** How far a step or a snap can take the agent up or down. */
export const CLIMB = 27;
/** The wish on the way into `shareRoom`, and the part of it that has room on the way out. */
export const MOVE = 28;
/** How far the input or path asks to go. */
export const PACE = 31;
/** The capsule's axis. Valid only with `TURNED`. */
export const UP = 32;
/** `Crowding.laneBias`. Valid only in a world with avoidance. */
export const LANE_BIAS = 35;
/** The normal of a wall of the level that the agent is against. Only with `WALLED`. */
export const WALL = 36;
/** Kilograms. */
export const MASS = 39;
/** The velocity, in metres a second. Valid only in a world with avoidance. */
export const VELOCITY = 40;
/** The displacement that neighbours impose. Until `shareRoom`, the pressure solver keeps the next drive here. */
export const SHOVE = 44;
/** The gap to the furthest neighbour that `findNearest` last listed. The next tick takes this as its first guess. */
export const LAST_GAP = 47;
// These are i32:
export const TRAITS = 20;
export const LAYERS = 21;
export const MASK = 22;
/** What the kernel has found in this tick: the number of contacts, and notes in the bits above. */
export const FINDINGS = 23;
/** The agent whose head this one stands on. Only with `RIDES`. */
export const SUPPORT = 43;

// Traits.
/** The agent blocks, and is blocked by, others. */
export const COLLIDES = 1;
/** The agent's axis is `UP`, and not the world's Y. */
export const TURNED = 1 << 1;
/** Nothing moves the agent. */
export const FIXED = 1 << 2;
export const GROUNDED = 1 << 3;
export const ASLEEP = 1 << 4;
/** The agent's wish moves others out of its way. */
export const PUSHES = 1 << 5;
/** A moving collider is pushing the agent. */
export const FORCED = 1 << 6;
/** The agent's own move is part of `TRUSTED`, and has yet to be made. */
export const BALLISTIC = 1 << 7;
/** The agent outruns its contacts, and sweeps against the others instead. */
export const FAST = 1 << 8;
/** The agent steers round others in this tick. */
export const AVOIDS = 1 << 9;
/** The agent is against a wall of the level, whose normal is `WALL`. */
export const WALLED = 1 << 10;
/** The agent is leaving a pile. */
export const DRIFTS = 1 << 11;
/** The agent has lately been in a pile, and lets those who are leaving one pass through. */
export const PILE_MATE = 1 << 12;
export const STANDS_ON_AGENTS = 1 << 13;
/** The agent stands on the head of its `SUPPORT`. */
export const RIDES = 1 << 14;
/** The agent proposes far less than its input or path asks for. */
export const STALLED = 1 << 15;
/** No time passes for the agent, but a base carries it. The carry can be held back, and no push moves the agent. */
export const FROZEN = 1 << 16;
/** A motion source pushes with the agent, which only the first rank of a crowd can slow. */
export const CHARGES = 1 << 17;
/** A pusher that is giving way to a pile: it neither pushes nor is pushed by the jam behind it. */
export const IN_TRUCE = 1 << 18;
/** The agent has long been unable to leave one that it overlaps, and pushes its way out. */
export const TRAPPED = 1 << 19;
/** The agent walks on the level. Two such claim room for their input as well as their wishes, and so keep close. */
export const QUEUES = 1 << 20;
/** The agent stands on a head and cannot rise, so it stops those under it as a ceiling would. */
export const CAPPED = 1 << 21;

// Findings.
export const CONTACT_COUNT = 255;
/** The contacts cover as far as a push can take the agent. */
export const SEARCHED = 1 << 8;
/** The agent is deep in several others. */
export const IN_PILE = 1 << 9;
/** A drifter has yet to reach a free place. */
export const CROWDED = 1 << 10;
/** A neighbour's push has changed the agent's drive. */
export const PUSHED = 1 << 11;
/** The agent is in the pressure solver's next queue. In a `CapsuleSet`, the member is loose. */
export const QUEUED = 1 << 12;
/** A neighbour overlaps the agent or displaces it. */
export const PRESSED = 1 << 13;
/** Every contact is on the capsule's side. */
export const SIDES_ONLY = 1 << 14;
/** The agent is backing away, at a wall, from one that goes first. */
export const YIELDS = 1 << 15;
/** The push that has reached the agent comes from a pile. */
export const PUSHED_BY_PILE = 1 << 16;
/** The agent overlaps another by more than a packed crowd gives. */
export const EMBEDDED = 1 << 17;
/** The agent has risen into one that is `FIXED` or `CAPPED`. */
export const UNDER_CAP = 1 << 18;

// An agent's contacts are in blocks of four: a vector for each, and then the other agent of each. All the first blocks
// come first, then the second ones and so on, so a sparse crowd leaves most of that memory untouched.
// The vector is the unit normal towards the agent and, in the last lane, the gap. `shareRoom` replaces the gap by the
// contact's limit: the least that the agent's displacement in this tick may go along the normal.
export const MAX_CONTACTS = 32;
export const CONTACT_BLOCK_BYTES = 80;
export const BLOCK_OTHERS = 64;
export const CONTACTS_BYTES = (MAX_CONTACTS / 4) * CONTACT_BLOCK_BYTES;

/** The most neighbours that `findNearest` lists. Each is the horizontal offset, as three f32, and then the agent. */
export const MAX_NEAREST = 6;
export const NEAREST_BYTES = 16;

/** Metres a second at which overlapping agents come apart, and the most that they do in one tick, in radii. */
export const SEPARATION_SPEED = 3;
export const SEPARATION_RADII = 0.15;

/** Kilograms, exact as an f32. Nothing holds back an agent that a moving collider pushes, except the level. */
export const IRRESISTIBLE = 1099511627776.0;

/** What a crowd takes of the kernel's memory for each agent, with its share of the grid and of the solver's queues. */
export const CROWD_BYTES_PER_AGENT = AGENT_BYTES + CONTACTS_BYTES + 112;
