import { type Schema, VECTOR } from './columns';

/** Input that was added for the next tick only. Not visible to games. */
export const Pending = {
  /** 1 if any of the rest is set, so that most characters read one byte. */
  any: ['u8'],
  ...VECTOR,
  forcedX: ['f64'],
  forcedY: ['f64'],
  forcedZ: ['f64'],
} as const satisfies Schema;
