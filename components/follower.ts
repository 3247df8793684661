import { SAVED_VECTOR, saved, slot, unsaved } from './schema';

/** What a follower heads for, until it next plans. Saves hold these values. */
export enum Aim {
  Nothing = 0,
  /** A waypoint, to pass at full speed. */
  Corner = 1,
  /** A waypoint to stop at, since the way on from there is not known yet. */
  Stop = 2,
  /** The goal itself, which is in sight. */
  Goal = 3,
}

/** What a follower has last told the game. Saves hold these values. */
export enum Progress {
  Underway = 0,
  Arrived = 1,
  NoPath = 2,
}

/** A character's state as it follows a goal. `x` and `z` are the waypoint. */
export const Follower = slot('goal', {
  goal: saved('i32'),
  aim: saved('u8'),
  progress: saved('u8'),
  /** 1 if this tick's velocity request is the goal's, and not the game's. */
  steered: unsaved('u8'),
  x: SAVED_VECTOR.x,
  z: SAVED_VECTOR.z,
  /** Seconds until the follower plans again. */
  planLeft: saved('f64'),
  /** 1 if a neighbour has been in the follower's way since its berth was last adapted. */
  hindered: saved('u8'),
  /** Metres by which the follower rounds corners more widely, because others have held it up. */
  berth: saved('f64'),
  /** The corner that the berth is kept from, and the `Turn` round that corner. */
  pivotX: saved('f64'),
  pivotZ: saved('f64'),
  pivotTurn: saved('i32'),
});
