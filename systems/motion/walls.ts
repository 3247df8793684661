// The options that change how a wall deflects a move.
import type { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';

/** A slide that keeps less than this share of a move has no direction worth restoring speed in. */
const MIN_SLIDE = 1e-3;

/** Whether the move meets a wall so squarely that it stops there. */
export function isHeadOn({ move, profile }: Mover, normal: Vec3): boolean {
  const lengths = Math.sqrt((move.x * move.x + move.z * move.z) * (normal.x * normal.x + normal.z * normal.z));
  return -(move.x * normal.x + move.z * normal.z) > profile.headOnCosine * lengths;
}

/** Stretches the horizontal part of a slide to the length that it had before the wall. */
export function restoreSpeed(slid: Vec3, before: Vec3): void {
  const stretch = Math.sqrt((before.x * before.x + before.z * before.z) / (slid.x * slid.x + slid.z * slid.z));
  if (!(stretch > 1 && stretch * MIN_SLIDE < 1)) return;
  slid.x *= stretch;
  slid.z *= stretch;
}
