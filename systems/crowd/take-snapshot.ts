// Copies each character for its neighbours to see.

import { isOnFoot, isOnGround, Mode } from '../../components/movement-mode';
import { Vec3 } from '../../math/vec3';
import { MotionOverride } from '../context/motion-override';
import type { Character } from '../context/mover';
import type { Simulation } from '../context/simulation';
import { isAsleep } from '../context/sleep';
import * as row from '../context/snapshot';
import { Feature } from '../context/tick';
import { bearRight } from './lane-bias';

const centre = new Vec3();
const intent = new Vec3();
const extra = new Vec3();

export function snapshotSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { grid } = sim;
  const { rows } = grid;
  const { Position, Capsule, MovementMode, Crowding, ShapedInput } = sim.components;
  const everyone = (sim.features & Feature.Avoidance) !== 0;
  const { seconds } = sim.tick;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    const m = sim.select(id);
    const { profile, frame, velocity } = m;
    if (!profile.characterCollision && !everyone) {
      grid.leaveOut(id);
      continue;
    }
    const at = id * row.SNAPSHOT_STRIDE;
    const mode = MovementMode.mode[id];
    const radius = Capsule.radius[id];
    const halfAxis = Capsule.height[id] / 2 - radius;
    centre.load(Position, id);
    centre.y += halfAxis + radius;
    if (everyone) rows[at + row.LANE_BIAS] = profile.avoidance && isOnGround(mode) ? Crowding.laneBias[id] : 0;
    if (everyone && rows[at + row.LANE_BIAS] > 0) bearRight(m);
    const speed =
      (MovementMode.crouched[id] === 0 ? profile.maxSpeed : profile.crouchSpeed) * MovementMode.speedScale[id];
    intent.x = ShapedInput.x[id] * speed;
    intent.y = ShapedInput.y[id] * speed;
    intent.z = ShapedInput.z[id] * speed;
    if (m.overrides !== 0) takeSteering(m);

    // A little more than it can go, so that a neighbour is found a tick before it matters.
    const fastest = Math.sqrt(velocity.x * velocity.x + velocity.y * velocity.y + velocity.z * velocity.z);
    const gain =
      (mode === Mode.Floating ? profile.floatAcceleration : profile.acceleration) +
      (isOnGround(mode) ? 0 : profile.gravity);
    const travel =
      Math.max(fastest + gain * seconds, profile.pushesCharacters ? speed : row.SEPARATION_SPEED) * seconds +
      profile.skin;
    const climb = isOnGround(mode) ? Math.max(profile.stepHeight, profile.snapLength) : 0;
    const reach = radius + travel;
    const length = halfAxis + climb;
    if (frame.turned) {
      frame.toWorld(centre);
      frame.toWorld(velocity);
      frame.toWorld(intent);
      frame.up.write(rows, at + row.UP);
    }
    centre.write(rows, at + row.CENTRE);
    rows[at + row.EXTENT] = reach + Math.abs(frame.up.x) * length;
    rows[at + row.EXTENT + 1] = reach + Math.abs(frame.up.y) * length;
    rows[at + row.EXTENT + 2] = reach + Math.abs(frame.up.z) * length;
    rows[at + row.RADIUS] = radius;
    rows[at + row.HALF_AXIS] = halfAxis;
    velocity.write(rows, at + row.VELOCITY);
    intent.write(rows, at + row.INTENT);
    const avoids =
      profile.avoidance && isOnGround(mode) && !intent.isZero() && (m.overrides & MotionOverride.Override) === 0;
    // Only those who avoid update their veer. One who has stopped would pass its last on to others for ever.
    if (everyone && !avoids && Crowding.laneBias[id] !== 0) Crowding.laneBias[id] = rows[at + row.LANE_BIAS] = 0;
    const asleep = isAsleep(sim, id);
    rows[at + row.TRAITS] =
      (asleep ? row.Trait.Asleep : 0) |
      (frame.turned ? row.Trait.Turned : 0) |
      (mode === Mode.None ? row.Trait.Fixed : 0) |
      (isOnGround(mode) ? 0 : row.Trait.Airborne) |
      (avoids ? row.Trait.Avoids : 0);
    grid.place(id, asleep);
  }
}

/** Makes `m.velocity` and `intent` what a path or root motion is about to make them. */
function takeSteering({ components: c, id, overrides, velocity, profile }: Character): void {
  if ((overrides & MotionOverride.Requested) !== 0 && intent.isZero() && c.PendingPath.distance[id] > 0) {
    intent.load(c.PathVelocity, id);
    if (isOnFoot(c.MovementMode.mode[id])) intent.y = 0;
    const shrink =
      Math.min(profile.maxSpeed / Math.sqrt(intent.x * intent.x + intent.y * intent.y + intent.z * intent.z), 1) || 0;
    intent.x *= shrink;
    intent.y *= shrink;
    intent.z *= shrink;
    if ((overrides & MotionOverride.Outright) !== 0) velocity.copy(intent);
  }
  if ((overrides & MotionOverride.Override) !== 0) {
    const { y } = velocity;
    velocity.load(c.OverrideVelocity, id);
    if ((overrides & MotionOverride.Horizontal) !== 0) velocity.y = y;
    intent.copy(velocity);
  }
  if ((overrides & MotionOverride.Additive) !== 0) {
    extra.load(c.AdditiveVelocity, id);
    velocity.add(extra);
  }
}
