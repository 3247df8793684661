// The shape and the reach of a character's queries.
import type { GroundLimits, Shape } from '../../collision/shapes';
import type { Profile } from '../../components/profile';
import type { Vec3 } from '../../math/vec3';

/** How much of the skin a surface may cross before blocking a sweep. More than rounding, and far less than the skin. */
const SLOP_IN_SKINS = 0.1;

/** Turns a shape that holds a character's radius as its `lift`, and its height as its `axis`, into its capsule with the skin. */
export function fitCapsule(shape: Shape, { skin }: Profile): void {
  shape.radius = shape.lift + skin;
  shape.axis -= 2 * shape.lift;
  shape.slop = skin * SLOP_IN_SKINS;
}

/**
 * Sets how far down a walker looks for its floor.
 * The move's rise is added, since a move up a slope may overshoot the crest.
 */
export function setReach(limits: GroundLimits, at: Vec3, startY: Float64Array, id: number, profile: Profile): void {
  const rise = at.y - startY[id];
  // The greater of the rise and zero, without a branch that is wrong half the time.
  limits.reach = profile.snapLength + profile.skin + (rise + Math.abs(rise)) / 2;
}
