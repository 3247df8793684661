// Turns each character towards its movement or its control rotation.

import type { Components } from '../components';
import { FastPath } from '../components/fast-paths';
import { isOnFoot, Mode } from '../components/movement-mode';
import type { Profile } from '../components/profile';
import { Claim } from '../components/tick-state';
import { type Angle, RADIANS_PER_DEGREE } from '../math/angle';
import { Facing } from '../math/facing';
import { Quat } from '../math/quat';
import { Vec3 } from '../math/vec3';
import { mayTake } from './context/batch';
import { MotionOverride } from './context/motion-override';
import type { Character } from './context/mover';
import type { Simulation } from './context/simulation';
import { Feature } from './context/tick';
import { isFrozen } from './context/time-scale';
import { noteTurn } from './motion/turn-rate';

/** Radians. A smaller turn is rounding. */
const ALIGNED = 1e-12;

/** Radians. An error this small is far within `ALIGNED`, so the fast path skips only turns that would be dropped. */
const EXACT = 1e-14;

const heading = new Vec3();
const before = new Quat();
const after = new Quat();
const facing = new Facing();
const target = new Facing();
/** The most that each axis may turn in this tick. */
const maxTurn = new Facing();

/** @flatten */
export function rotationSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { MovementMode, TickState } = sim.components;
  const scaled = (sim.features & Feature.TimeScales) !== 0;
  let ratesOf: Profile | undefined;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    const profile = sim.profileOf(id);
    const mode = MovementMode.mode[id];
    const overrides = TickState.overrides[id];
    if ((TickState.claims[id] & Claim.Rotation) !== 0) continue;
    if (
      mayTake(FastPath.FacesInput, sim, id, profile) &&
      (overrides & MotionOverride.Animated) === 0 &&
      isOnFoot(mode)
    ) {
      findHeading(sim.components, id, overrides);
      if ((heading.y === 0 || profile.upright !== false) && isFacingHeading(sim.components, id)) continue;
    }
    if (scaled && isFrozen(sim.components, id)) continue;
    if (scaled || profile !== ratesOf) setRates(sim, id, profile);
    ratesOf = profile;
    rotate(sim.select(id), mode);
  }
}

function rotate(m: Character, mode: number): void {
  const { Rotation } = m.components;
  const { id, profile, frame } = m;
  before.load(Rotation, id);
  if (frame.turned) before.compose(frame.inverse, before);
  facing.load(before);
  const suspended =
    mode === Mode.None || ((m.overrides & MotionOverride.Animated) !== 0 && !profile.turnDuringRootMotion);
  if (mode === Mode.Projectile && profile.faceVelocity) pointAlongVelocity(m);
  else if (!suspended) turnByRules(m, profile.upright ?? isOnFoot(mode));
  facing.store(after);
  // Rounding alone must not turn a character, or one that slept would differ from one that did not.
  if (isSame(before, after)) return;
  noteTurn(m, before, after);
  if (frame.turned) after.compose(frame.rotation, after);
  after.store(Rotation, id);
}

function turnByRules(m: Character, upright: boolean): void {
  const { Input } = m.components;
  const { id, profile } = m;
  if (profile.faceMovement ? aimAlongMovement(m) : profile.faceControl && aimAlongControl(m)) {
    turn(facing.yaw, target.yaw, maxTurn.yaw);
    if (!upright) {
      turn(facing.pitch, target.pitch, maxTurn.pitch);
      turn(facing.roll, target.roll, maxTurn.roll);
    }
  }
  if (upright) {
    facing.pitch.clear();
    facing.roll.clear();
  }
  if (profile.copyControlYaw) readControl(facing.yaw, Input.yaw, id);
  if (profile.copyControlPitch) readControl(facing.pitch, Input.pitch, id);
  if (profile.copyControlRoll) readControl(facing.roll, Input.roll, id);
}

function pointAlongVelocity({ velocity }: Character): void {
  heading.copy(velocity);
  if (!aimAlongHeading()) return;
  facing.yaw.copy(target.yaw);
  facing.pitch.copy(target.pitch);
  facing.roll.clear();
}

function isSame(a: Quat, b: Quat): boolean {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y) + Math.abs(a.z - b.z) + Math.abs(a.w - b.w) < ALIGNED / 8;
}

/** Whether the character is upright and has nowhere to turn, as most of a crowd is at any time. */
function isFacingHeading({ Rotation }: Components, id: number): boolean {
  const sin = Rotation.y[id];
  const cos = Rotation.w[id];
  const forwardX = 2 * sin * cos;
  const forwardZ = cos * cos - sin * sin;
  const along = forwardX * heading.x + forwardZ * heading.z;
  const across = forwardX * heading.z - forwardZ * heading.x;
  const upright = Rotation.x[id] === 0 && Rotation.z[id] === 0 && Math.abs(sin * sin + cos * cos - 1) < EXACT;
  return upright && Math.abs(across) <= EXACT * along;
}

function setRates(sim: Simulation, id: number, profile: Profile): void {
  maxTurn.yaw.radians = profile.yawRateDegrees;
  maxTurn.pitch.radians = profile.pitchRateDegrees;
  maxTurn.roll.radians = profile.rollRateDegrees;
  limitPerTick(maxTurn.yaw, sim, id);
  limitPerTick(maxTurn.pitch, sim, id);
  limitPerTick(maxTurn.roll, sim, id);
}

/** Turns a rate into half the angle of one tick. Half a turn is as good as instant. */
function limitPerTick(limit: Angle, { components: { TickState } }: Simulation, id: number): void {
  const degrees = limit.radians < 0 ? 180 : Math.min(limit.radians * TickState.duration[id], 180);
  limit.radians = (degrees * RADIANS_PER_DEGREE) / 2;
  limit.resolve();
}

function findHeading({ ShapedInput, PathVelocity }: Components, id: number, overrides: number): void {
  heading.load(ShapedInput, id);
  if (heading.isZero() && (overrides & MotionOverride.Requested) !== 0) heading.load(PathVelocity, id);
}

function aimAlongMovement(m: Character): boolean {
  findHeading(m.components, m.id, m.overrides);
  return aimAlongHeading();
}

function aimAlongHeading(): boolean {
  const { x, y, z } = heading;
  if (heading.isZero()) return false;
  target.yaw.cos = z;
  target.yaw.sin = x;
  // Straight up or down has no yaw of its own.
  if (x === 0 && z === 0) target.yaw.copy(facing.yaw);
  else target.yaw.halve();
  target.pitch.clear();
  target.roll.clear();
  if (y === 0) return true;
  target.pitch.cos = Math.sqrt(x * x + z * z);
  target.pitch.sin = -y;
  target.pitch.halve();
  return true;
}

function aimAlongControl({ components: { Input }, id }: Character): boolean {
  readControl(target.yaw, Input.yaw, id);
  readControl(target.pitch, Input.pitch, id);
  readControl(target.roll, Input.roll, id);
  return true;
}

function readControl(half: Angle, column: Float64Array, id: number): void {
  half.radians = Number.isFinite(column[id]) ? column[id] / 2 : 0;
  half.resolve();
}

/** Moves a half angle towards another, the short way round and by at most `limit`. */
function turn(half: Angle, goal: Angle, limit: Angle): void {
  const { cos, sin } = half;
  const along = cos * goal.cos + sin * goal.sin;
  const across = cos * goal.sin - sin * goal.cos;
  // Half angles that are opposite are the same rotation.
  const sign = along > 0 || (along === 0 && across > 0) ? 1 : -1;
  if (Math.abs(across) <= limit.sin || limit.cos < Number.EPSILON) {
    half.cos = sign * goal.cos;
    half.sin = sign * goal.sin;
  } else {
    const step = sign * across > 0 ? limit.sin : -limit.sin;
    half.cos = cos * limit.cos - sin * step;
    half.sin = sin * limit.cos + cos * step;
  }
}
