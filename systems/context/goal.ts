import type { Field } from '../../collision/nav/field';

/** Where each number is in a goal's `numbers`. */
export enum GoalNumber {
  /** Three: the place on the navmesh that stands for the target. */
  Point = 0,
  StopWithin = 3,
  /** 1 if a character that neither field reaches has no path, and 0 if a search may yet find one. */
  IsCertain = 4,
  /** 1 if the near field holds every cell that has a path, so that the far field is of no use. */
  NearIsWhole = 5,
  /**
   * Three: what `StopWithin` is measured from.
   * The target if `Point` is within that distance of it, and otherwise `Point`.
   */
  Centre = 6,
  Count = 9,
}

/** What followers read of a goal. Plain arrays, so that they can be handed to a worker. */
export interface GoalView {
  readonly numbers: Float64Array;
  /** The cells round the target, always up to date. Null while the goal has no target or the world no navmesh. */
  near: Field | null;
  /** Every cell, leading to where the target was a little while ago. */
  far: Field | null;
}
