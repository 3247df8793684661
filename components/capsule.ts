import type { Schema } from './columns';

export const Capsule = {
  radius: ['f64', 0.35],
  /** Includes both caps. */
  height: ['f64', 1.8],
} as const satisfies Schema;
