import type { Character } from '../context/mover';

/**
 * The least share of `jumpSpeed` at which a jump leaves a slope.
 * The jump then clears the slope by over a third of its usual height.
 */
const SLOPE_CLEARANCE = 0.6;

/** Sets the vertical velocity of a jump from the ground: enough to clear a slope that the character is climbing. */
export function jumpFromGround(m: Character): void {
  const { FloorState, MovementMode } = m.components;
  const { id, profile, velocity } = m;
  velocity.y = profile.jumpSpeed;
  if (!(FloorState.normalY[id] > 0 && FloorState.normalY[id] < 1)) return;
  // The face's slope, and not the foot's way over an edge, so that a jump from stairs is the same on every part of them.
  const slopeX = -FloorState.normalX[id] / FloorState.normalY[id];
  const slopeZ = -FloorState.normalZ[id] / FloorState.normalY[id];
  const climb = slopeX * velocity.x + slopeZ * velocity.z;
  if (!(climb > 0)) return;
  const uphill = climb / Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z);
  const parting = SLOPE_CLEARANCE * profile.jumpSpeed;
  // Air control may go on speeding the character up towards the slope, as far as its speed limit.
  const gain = m.gravity > 0 ? (uphill * profile.acceleration * profile.airControl * parting) / m.gravity : 0;
  const fastest = uphill * profile.maxSpeed * MovementMode.speedScale[id];
  const needed = parting + Math.max(climb, Math.min(climb + gain, fastest));
  if (needed > velocity.y) velocity.y = needed;
}

/** Scales `m.gravity` by `fallGravityScale` on the way down, and by `jumpCutScale` on the way up a released jump. */
export function scaleFallGravity(m: Character): void {
  const { Input, JumpArc } = m.components;
  const { id, profile } = m;
  if (m.velocity.y <= 0) m.gravity *= profile.fallGravityScale;
  else if (JumpArc.rising[id] !== 0 && (Input.jumpHeld[id] === 0 || Input.ignored[id] !== 0))
    m.gravity *= profile.jumpCutScale;
}
