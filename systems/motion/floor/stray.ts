// Tells whether a follower of a goal is straying off its navmesh, as one does that a crowd squeezes out or steers aside.

import { NearestPlace, STANDING } from '../../../collision/nav/nearest';
import { Vec3 } from '../../../math/vec3';
import { MotionOverride } from '../../context/motion-override';
import type { Mover } from '../../context/mover';

/** Metres. A follower that is further than this from the navmesh has left it already. */
const RANGE = 3;
/** Times its top speed. A follower that is faster has been thrown. */
const THROWN = 1.1;

const place = new NearestPlace(RANGE);
const heading = new Vec3();

/** Whether a follower is moving away from a navmesh at its own level, and not on purpose. Sets `outwards` to that way. */
export function isStraying(m: Mover, outwards: Vec3): boolean {
  const { navMesh } = m.tick;
  if (navMesh === null || m.frame.turned || isThrown(m)) return false;
  const { position, floor, move } = m;
  // Plans start from the same place, so a follower is never held back from the navmesh that its path is on.
  if (!place.find(navMesh, position) || place.point.y < floor.point.y - STANDING) return false;
  outwards.x = position.x - place.point.x;
  outwards.z = position.z - place.point.z;
  return outwards.normalize() && move.x * outwards.x + move.z * outwards.z > 0 && !isSentOutwards(m, outwards);
}

function isThrown({ components, id, overrides, velocity, profile }: Mover): boolean {
  const limit = THROWN * profile.maxSpeed * components.MovementMode.speedScale[id];
  const isDriven = (overrides & (MotionOverride.Override | MotionOverride.Additive)) !== 0;
  return isDriven || velocity.x * velocity.x + velocity.z * velocity.z > limit * limit;
}

/** Whether the game's own input or request, and not the goal, is what takes the follower outwards. */
function isSentOutwards({ components: c, id, overrides }: Mover, outwards: Vec3): boolean {
  heading.load(c.ShapedInput, id);
  if (heading.isZero() && (overrides & MotionOverride.Requested) !== 0 && c.Follower.steered[id] === 0)
    heading.load(c.PendingVelocity, id);
  return heading.x * outwards.x + heading.z * outwards.z > 0;
}
