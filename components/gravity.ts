import { attached, SAVED_QUATERNION, SAVED_VECTOR, saved } from './schema';

/** A character's own gravity, in metres a second squared. The vector counts only while `custom` is 1. */
export const Gravity = attached({ ...SAVED_VECTOR, custom: saved('u8') });

/**
 * The rotation that takes Y to the capsule's axis.
 * The frame follows gravity, and the control rotation is relative to the frame. `turned` is 0 while Y is up.
 */
export const UpFrame = attached({ ...SAVED_QUATERNION, turned: saved('u8') });
