import { type Schema, VECTOR } from './columns';
import { Rotation } from './rotation';

/** A character's own gravity, in metres a second squared. It counts only while `custom` is 1. */
export const Gravity = { ...VECTOR, custom: ['u8'] } as const satisfies Schema;

/** The rotation that takes Y to the capsule's axis. It follows gravity, and the control rotation is relative to it. */
export const UpFrame = { ...Rotation, turned: ['u8'] } as const satisfies Schema;
