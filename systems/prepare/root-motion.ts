// Works out what steers each character besides its input: a path, an animation or timed sources.

import type { Components } from '../../components';
import { limitVelocity } from '../../components/limits';
import { isOnGround, Mode } from '../../components/movement-mode';
import { OVERRIDE_REQUESTS, Request } from '../../components/pending';
import { SourceFlag } from '../../components/sources';
import { Angle } from '../../math/angle';
import { Quat } from '../../math/quat';
import { Vec3 } from '../../math/vec3';
import { MotionOverride } from '../context/motion-override';
import type { Mover } from '../context/mover';
import type { Simulation } from '../context/simulation';
import { takeOff } from '../motion/change-mode';

type SourceColumns = Components['Source0'];

/** Seconds. A source with less left has ended. */
const ENDED = 1e-9;

const v = new Vec3();
const added = new Vec3();
const facing = new Quat();
const turn = new Quat();
const half = new Angle();

export function rootMotionSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { mover: m } = sim;
  const { Pending, MovementMode, TickState } = sim.components;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    const requests = Pending.requests[id];
    TickState.overrides[id] = 0;
    if ((requests & OVERRIDE_REQUESTS) === 0) continue;
    Pending.requests[id] &= ~OVERRIDE_REQUESTS | Request.Sourced;
    m.load(id);
    m.overrides = 0;
    if ((requests & Request.Sourced) !== 0) takeSources(sim, m);
    if ((requests & Request.RootMotion) !== 0) takeAnimation(m);
    if ((requests & Request.Velocity) !== 0) takePath(m, requests);
    TickState.overrides[id] = MovementMode.mode[id] === Mode.None ? m.overrides & MotionOverride.Sourced : m.overrides;
    if (isOnGround(MovementMode.mode[id])) liftOff(m);
  }
  m.overrides = 0;
}

function takePath(m: Mover, requests: number): void {
  v.load(m.components.PendingVelocity, m.id);
  m.frame.toLocal(v);
  v.store(m.components.PathVelocity, m.id);
  m.overrides |= MotionOverride.Requested | ((requests & Request.Outright) !== 0 ? MotionOverride.Outright : 0);
}

function takeAnimation(m: Mover): void {
  const { PendingMotion, Rotation, MovementMode, OverrideVelocity } = m.components;
  const { id } = m;
  v.load(PendingMotion, id);
  facing.load(Rotation, id);
  facing.normalize();
  facing.rotate(v);
  v.x /= m.tick.seconds;
  v.y /= m.tick.seconds;
  v.z /= m.tick.seconds;
  m.frame.toLocal(v);
  limitVelocity(v);
  v.store(OverrideVelocity, id);
  const mode = MovementMode.mode[id];
  m.overrides &= MotionOverride.Sourced;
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
  m.overrides |=
    MotionOverride.Override | ((leader.flags[id] & SourceFlag.Horizontal) !== 0 ? MotionOverride.Horizontal : 0);
}

/** The override with the highest priority, and of those the newest. */
function findLeader(sources: readonly SourceColumns[], id: number): SourceColumns | undefined {
  let leader: SourceColumns | undefined;
  for (let i = 0; i < sources.length; i++) {
    const source = sources[i];
    if (source.serial[id] === 0 || (source.flags[id] & SourceFlag.Additive) !== 0) continue;
    if (
      leader === undefined ||
      (source.priority[id] - leader.priority[id] || source.serial[id] - leader.serial[id]) > 0
    )
      leader = source;
  }
  return leader;
}

/** Sets `v` to the source's mean velocity over the tick, so that one which ends within it goes no further. */
function findVelocity({ id, frame, position, tick }: Mover, source: SourceColumns): void {
  const secondsLeft = source.secondsLeft[id];
  const movesTo = (source.flags[id] & SourceFlag.MoveTo) !== 0;
  v.load(source, id);
  frame.toLocal(v);
  if (movesTo) v.subtract(position);
  const share = Math.min(secondsLeft / tick.seconds, 1) / (movesTo ? secondsLeft : 1);
  v.x *= share;
  v.y *= (source.flags[id] & SourceFlag.Horizontal) !== 0 ? 0 : share;
  v.z *= share;
  limitVelocity(v);
}

/** A source that goes up faster than gravity could pull it back takes a walker off the ground. */
function liftOff(m: Mover): void {
  const { OverrideVelocity, AdditiveVelocity, Velocity } = m.components;
  const { id, overrides } = m;
  let rise = (overrides & MotionOverride.Additive) !== 0 ? AdditiveVelocity.y[id] : 0;
  if ((overrides & (MotionOverride.Override | MotionOverride.Horizontal)) === MotionOverride.Override)
    rise += OverrideVelocity.y[id];
  m.loadGravity();
  if (rise <= m.gravity * m.tick.seconds) return;
  m.velocity.load(Velocity, id);
  takeOff(m, Mode.Falling);
  m.velocity.store(Velocity, id);
}

/** Runs after the rotation system: adds root motion's rotation, and ends the sources whose time is up. */
export function rootRotationSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { mover: m } = sim;
  const { TickState, PendingTurn } = sim.components;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    const steering = TickState.overrides[id];
    if ((steering & (MotionOverride.Animated | MotionOverride.Sourced)) === 0) continue;
    m.select(id);
    m.overrides = steering;
    if ((steering & MotionOverride.Animated) !== 0) {
      turn.load(PendingTurn, id);
      turnFacing(m);
    }
    if ((steering & MotionOverride.Sourced) !== 0) ageSources(sim.sources, m);
  }
  m.overrides = 0;
}

function turnFacing({ components: { Rotation }, id }: Mover): void {
  facing.load(Rotation, id);
  facing.compose(facing, turn);
  facing.normalize();
  facing.store(Rotation, id);
}

function ageSources(sources: readonly SourceColumns[], m: Mover): void {
  const { id, tick } = m;
  const acting = (m.overrides & MotionOverride.Animated) === 0 && m.overrides !== MotionOverride.Sourced;
  const leader = findLeader(sources, id);
  let alive = false;
  for (let i = 0; i < sources.length; i++) {
    const source = sources[i];
    if (source.serial[id] === 0) continue;
    const counts = acting && (source === leader || (source.flags[id] & SourceFlag.Additive) !== 0);
    if (counts && source.yawRate[id] !== 0) spin(m, source);
    if (source.secondsLeft[id] - tick.seconds > ENDED) {
      source.secondsLeft[id] -= tick.seconds;
      alive = true;
    } else {
      source.serial[id] = 0;
      if (counts) finish(m, source);
    }
  }
  if (!alive) m.components.Pending.requests[id] &= ~Request.Sourced;
}

function spin(m: Mover, source: SourceColumns): void {
  half.radians = (source.yawRate[m.id] * Math.min(source.secondsLeft[m.id], m.tick.seconds)) / 2;
  half.resolve();
  turn.clear();
  turn.y = half.sin;
  turn.w = half.cos;
  turnFacing(m);
}

function finish({ components: { Velocity, Last }, id, frame, tick, velocity }: Mover, source: SourceColumns): void {
  const flags = source.flags[id];
  velocity.load(Velocity, id);
  const { y } = velocity;
  let stretch = 1;
  if ((flags & SourceFlag.FinishSet) !== 0) {
    velocity.x = source.finishX[id];
    velocity.y = source.finishY[id];
    velocity.z = source.finishZ[id];
    frame.toLocal(velocity);
  } else {
    // An override's last tick was slowed to fit the time that it had left.
    if ((flags & SourceFlag.Additive) === 0) stretch = Math.max(tick.seconds / source.secondsLeft[id], 1);
    const vertical = (flags & SourceFlag.Horizontal) !== 0 ? 0 : y;
    const speed = Math.sqrt(velocity.x * velocity.x + vertical * vertical + velocity.z * velocity.z);
    if ((flags & SourceFlag.FinishClamp) !== 0 && speed * stretch > source.finishX[id])
      stretch = source.finishX[id] / speed;
  }
  velocity.x *= stretch;
  velocity.y = (flags & SourceFlag.Horizontal) !== 0 ? y : velocity.y * stretch;
  velocity.z *= stretch;
  limitVelocity(velocity);
  velocity.store(Velocity, id);
  Last.sleepVersion[id] = 0;
}
