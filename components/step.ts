import type { Schema } from './columns';

/** What the systems pass to one another within a tick. Nothing here outlasts it. Not visible to games. */
export const Step = {
  /** Seconds of the tick that no sub-step has taken yet. */
  timeLeft: ['f64'],
  /** The length of this sub-step. */
  seconds: ['f64'],
  /** The input, clamped to length 1. */
  inputX: ['f64'],
  inputY: ['f64'],
  inputZ: ['f64'],
  /** The move that the mode proposes for this sub-step. */
  moveX: ['f64'],
  moveY: ['f64'],
  moveZ: ['f64'],
  /** Where the move began. */
  fromX: ['f64'],
  fromY: ['f64'],
  fromZ: ['f64'],
  /** The height of the ground that the move ended on, from which a step is measured. */
  groundY: ['f64'],
} as const satisfies Schema;
