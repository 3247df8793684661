// What a character remembers of the crowd round it.
import { hidden, SAVED_VECTOR, saved } from './schema';

export enum WallMemory {
  None = 0,
  /** Neighbours were pressing the character, and the wall was there when the last tick began. */
  Near = 1,
  /** The last tick ran into the wall. */
  Touched = 2,
}

export const Crowding = hidden({
  /** From 0 to 1: how far an avoiding character is bearing right, because of those who come the other way. */
  laneBias: saved('f64'),
  /** From 0 to 1: rises while idlers that an avoider cannot pass between hold it up. At 1 it goes round them. */
  impatience: saved('f64'),
  /** Radians: the direction in which the character is leaving a pile, or 0 outside piles. */
  drift: saved('f64'),
  /** Seconds for which the character still lets those from its pile pass through it. */
  pileSeconds: saved('f64'),
  /** Seconds for which a pusher still leaves off pushing, to let a pile open. */
  truceSeconds: saved('f64'),
  /** Rises in each tick that the character spends embedded in another, and falls in any other. */
  embeddedTicks: saved('u8'),
  /** A `WallMemory`. `LastWall` means nothing while this is `None`. */
  wall: saved('u8'),
  /** 1 if `FloorState.collider` is a character. */
  onCharacter: saved('u8'),
  /** 1 if the character stands on a head, and something above it stopped its rise in the last tick. */
  capped: saved('u8'),
});

/** The normal, in the character's own frame, of a wall or a border that nobody can push the character through. */
export const LastWall = hidden(SAVED_VECTOR);

/** The velocity, in the world's axes, of the head that a character rides. Valid while `Crowding.onCharacter` is 1. */
export const HeadVelocity = hidden(SAVED_VECTOR);
