// Works out what steers each character besides its input: a path, an animation or timed sources.

import { limitVelocity } from '../../components/limits';
import { isOnGround, Mode } from '../../components/movement-mode';
import { OVERRIDE_REQUESTS, Request } from '../../components/pending';
import { SourceFlag } from '../../components/sources';
import { Quat } from '../../math/quat';
import { Vec3 } from '../../math/vec3';
import { MotionOverride } from '../context/motion-override';
import type { Mover } from '../context/mover';
import type { Simulation } from '../context/simulation';
import type { SourceColumns } from '../context/sources';
import { isFrozen } from '../context/time-scale';
import { takeOff } from '../motion/change-mode';
import { addLaunch } from '../motion/launched';
import { toBaseFrame } from '../motion/platform/inherited';
import { Effort, findLeader } from '../motion/sources';

const v = new Vec3();
const added = new Vec3();
const facing = new Quat();
const effort = new Effort();

export function rootMotionSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { Pending, MovementMode, TickState } = sim.components;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    const requests = Pending.requests[id];
    if ((requests & OVERRIDE_REQUESTS) === 0) continue;
    Pending.requests[id] &= ~OVERRIDE_REQUESTS | Request.Sourced;
    if (isFrozen(sim.components, id)) {
      // Sources wait, but still say how the character meets others.
      if ((requests & Request.Sourced) !== 0) TickState.overrides[id] = MotionOverride.Sourced;
      continue;
    }
    const m = sim.load(id);
    if ((requests & Request.Sourced) !== 0) takeSources(sim, m);
    if ((requests & Request.RootMotion) !== 0) takeAnimation(m);
    if ((requests & Request.Velocity) !== 0) takePath(m, requests);
    TickState.overrides[id] = MovementMode.mode[id] === Mode.None ? m.overrides & MotionOverride.Sourced : m.overrides;
    if (isOnGround(MovementMode.mode[id])) liftOff(m);
  }
}

function takePath(m: Mover, requests: number): void {
  v.load(m.components.PendingVelocity, m.id);
  m.frame.toLocal(v);
  v.store(m.components.PathVelocity, m.id);
  m.overrides |= MotionOverride.Requested | ((requests & Request.Outright) !== 0 ? MotionOverride.Outright : 0);
}

function takeAnimation(m: Mover): void {
  const { PendingMotion, Rotation, MovementMode, OverrideVelocity, TickState } = m.components;
  const { id } = m;
  const mode = MovementMode.mode[id];
  v.load(PendingMotion, id);
  facing.load(Rotation, id);
  facing.normalize();
  facing.rotate(v);
  v.x /= TickState.duration[id];
  v.y /= TickState.duration[id];
  v.z /= TickState.duration[id];
  m.frame.toLocal(v);
  if (mode === Mode.Falling) addLaunch(m, v);
  limitVelocity(v);
  v.store(OverrideVelocity, id);
  m.overrides &= MotionOverride.Sourced | MotionOverride.Additive;
  m.overrides |=
    MotionOverride.Animated |
    MotionOverride.Override |
    (mode === Mode.Falling || isOnGround(mode) ? MotionOverride.Horizontal : 0);
}

function takeSources({ sources }: Simulation, m: Mover): void {
  const { id } = m;
  m.overrides |= MotionOverride.Sourced;
  added.clear();
  for (let i = 0; i < sources.length; i++) {
    if (sources[i].serial[id] === 0 || (sources[i].flags[id] & SourceFlag.Additive) === 0) continue;
    findVelocity(m, sources[i]);
    added.add(v);
    m.overrides |= MotionOverride.Additive;
  }
  added.store(m.components.AdditiveVelocity, id);
  const leader = findLeader(sources, id);
  if (leader === undefined) return;
  findVelocity(m, leader);
  v.store(m.components.OverrideVelocity, id);
  m.overrides |= MotionOverride.Override;
  if ((leader.flags[id] & SourceFlag.Horizontal) !== 0) m.overrides |= MotionOverride.Horizontal;
  else if ((leader.flags[id] & SourceFlag.MoveTo) !== 0) m.overrides |= MotionOverride.MovesTo;
}

/**
 * Sets `v` to the source's mean velocity over the tick, so that a source which ends within the tick does not overshoot.
 */
function findVelocity(m: Mover, source: SourceColumns): void {
  const { id, frame, position } = m;
  const { duration } = m.components.TickState;
  effort.integrate(source, id, duration);
  const movesTo = (source.flags[id] & SourceFlag.MoveTo) !== 0;
  v.load(source, id);
  frame.toLocal(v);
  if (movesTo) v.subtract(position);
  const share = effort.left > 0 ? effort.inTick / duration[id] / (movesTo ? effort.left : 1) : 0;
  v.x *= share;
  v.y *= (source.flags[id] & SourceFlag.Horizontal) !== 0 ? 0 : share;
  v.z *= share;
  // The target is a place in the world, so the inherited velocity must not carry the character past it.
  if (movesTo && (source.flags[id] & SourceFlag.Additive) === 0) toBaseFrame(m, v);
  limitVelocity(v);
}

/** A source takes a walker off the ground if it outruns the floor's own rise by more than gravity could take back. */
function liftOff(m: Mover): void {
  const { OverrideVelocity, AdditiveVelocity } = m.components;
  const { id, overrides, floor } = m;
  if ((overrides & MotionOverride.Override) !== 0) v.load(OverrideVelocity, id);
  else v.copy(m.velocity);
  if ((overrides & (MotionOverride.Override | MotionOverride.Horizontal)) !== MotionOverride.Override) v.y = 0;
  if ((overrides & MotionOverride.Additive) !== 0) {
    added.load(AdditiveVelocity, id);
    v.add(added);
  }
  const uphill = Math.max(floor.slopeX * v.x + floor.slopeZ * v.z, 0);
  if (v.y - uphill <= m.gravity * m.components.TickState.duration[id]) return;
  takeOff(m, Mode.Falling);
  m.store();
}
