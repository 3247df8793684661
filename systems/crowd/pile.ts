// Opens a pile. Pressure alone cannot: a pile's rim hardens into a wall, and its core sees too few neighbours to part.
// Instead each member drifts its own way at its own pace, through the other members, until it comes to a free place.

import { SEPARATION_RADII, SEPARATION_SPEED } from '../../collision/agent-layout';
import { Angle } from '../../math/angle';
import { Vec3 } from '../../math/vec3';
import { MotionOverride } from '../context/motion-override';
import type { Character } from '../context/mover';

/** Multiples of this spread evenly round a circle, and multiples of the other between 0 and 1. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const EVEN_STEP = Math.SQRT2;
/** The slowest drifter's pace, as a share of the fastest's. Even the slowest has to leave the middle in the end. */
const MIN_PACE = 0.4;
/** A drifter that makes less than this share of its step has met an obstacle, and turns. */
const THWARTED = 0.5;
/** Radians a second. A drifter turns from a wall at once, but has to lean on a jam for a while to open it. */
const TURN_SPEED = 1;
/** Seconds for which a member that has found its place lets the rest through. A pile of thousands takes about as long. */
const MEMBERSHIP = 60;
/** Seconds for which a pusher that a pile has pushed does not push. */
const TRUCE = 3;
/** Ticks in another after which a character is trapped. With room to part, a pair takes less than a third of these. */
const TRAPPED_TICKS = 60;

const angle = new Angle();
const heading = new Vec3();
const made = new Vec3();

/** Makes a character a drifter. The character stays put for this tick, since it knows none of its neighbours. */
export function joinPile(m: Character): void {
  const { Crowding, ProposedMove, TickState } = m.components;
  Crowding.drift[m.id] = m.id * GOLDEN_ANGLE;
  Crowding.pileSeconds[m.id] = MEMBERSHIP;
  ProposedMove.x[m.id] = ProposedMove.z[m.id] = TickState.timeLeft[m.id] = 0;
}

export function leavePile({ components: { Crowding }, id }: Character): void {
  Crowding.drift[id] = 0;
}

/** Stops a pusher's pushing for a while. A jam of pushers would close each gap as soon as a pile had made it. */
export function beginTruce({ components: { Crowding }, id, profile }: Character): void {
  if (profile.pushesCharacters) Crowding.truceSeconds[id] = TRUCE;
}

/** Ages a pusher's truce. False if it has none. */
export function keepTruce({ components: { Crowding }, id, tick }: Character): boolean {
  if (Crowding.truceSeconds[id] === 0) return false;
  Crowding.truceSeconds[id] = Math.max(Crowding.truceSeconds[id] - tick.seconds, 0);
  return true;
}

/** Counts a tick in another twice, since `keepTrapped` takes one off in every tick. */
export function noteEmbedded({ components: { Crowding }, id }: Character): void {
  Crowding.embeddedTicks[id] = Math.min(Crowding.embeddedTicks[id] + 2, 2 * TRAPPED_TICKS);
}

/** Ages a character's count of ticks in another. True if a jam or a corner has kept the two from parting. */
export function keepTrapped({ components: { Crowding }, id }: Character): boolean {
  return Crowding.embeddedTicks[id] !== 0 && --Crowding.embeddedTicks[id] >= TRAPPED_TICKS;
}

/** Adds a drifter's step to its proposed move, or ages the membership of one that has stopped. True for a drifter. */
export function keepLeavingPile(m: Character, atWall: boolean): boolean {
  const { components: c, id, move, velocity, tick } = m;
  const { Crowding } = c;
  if (Crowding.drift[id] === 0) {
    Crowding.pileSeconds[id] = Math.max(Crowding.pileSeconds[id] - tick.seconds, 0);
    return false;
  }
  // The root makes the pile spread evenly over its area.
  const speed =
    Math.sqrt(MIN_PACE * MIN_PACE + (1 - MIN_PACE * MIN_PACE) * ((id * EVEN_STEP) % 1)) *
    Math.min(SEPARATION_SPEED, (SEPARATION_RADII * c.Capsule.radius[id]) / tick.seconds);
  findHeading(m);
  made.x = c.Contacts.velocityX[id];
  made.y = c.Contacts.velocityY[id];
  made.z = c.Contacts.velocityZ[id];
  m.frame.toLocal(made);
  if (made.x * heading.x + made.z * heading.z < THWARTED * speed) {
    Crowding.drift[id] += atWall ? GOLDEN_ANGLE : TURN_SPEED * tick.seconds;
    findHeading(m);
  }

  // A drifter's own moves may not undo the drift, or a pile that chases one target would never open.
  move.load(c.ProposedMove, id);
  if (move.opposes(heading)) move.flatten(heading);
  if (velocity.opposes(heading)) velocity.flatten(heading);
  move.x += heading.x * speed * tick.seconds;
  move.z += heading.z * speed * tick.seconds;
  move.store(c.ProposedMove, id);
  velocity.store(c.Velocity, id);
  c.TickState.overrides[id] |= MotionOverride.Shoved;
  return true;
}

function findHeading({ components: { Crowding }, id }: Character): void {
  angle.radians = Crowding.drift[id];
  angle.resolve();
  heading.x = angle.cos;
  heading.z = angle.sin;
}
