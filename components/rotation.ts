import { type Schema, VECTOR } from './columns';

/** The way the character faces, as a unit quaternion. Forward is +Z. */
export const Rotation = { ...VECTOR, w: ['f64', 1] } as const satisfies Schema;
