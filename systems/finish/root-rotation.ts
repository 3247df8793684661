// Adds root motion's rotation after the rotation system, and ends the motion sources whose time is up.

import { limitVelocity } from '../../components/limits';
import { Request } from '../../components/pending';
import { SourceFlag } from '../../components/sources';
import { Angle } from '../../math/angle';
import { Quat } from '../../math/quat';
import { MotionOverride } from '../context/motion-override';
import type { Character } from '../context/mover';
import type { Simulation } from '../context/simulation';
import { wake } from '../context/sleep';
import { endSource, type SourceColumns } from '../context/sources';
import { forgetInherited, toBaseFrame, toWorldFrame } from '../motion/platform/inherited';
import { findLeader } from '../motion/sources';
import { noteTurn } from '../motion/turn-rate';

/** Seconds. A source with less left has ended. */
const ENDED = 1e-9;

const facing = new Quat();
const turn = new Quat();
const NO_TURN = new Quat();
const half = new Angle();

export function rootRotationSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { TickState, PendingTurn } = sim.components;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    const overrides = TickState.overrides[id];
    if ((overrides & (MotionOverride.Animated | MotionOverride.Sourced)) === 0) continue;
    const m = sim.select(id);
    if ((overrides & MotionOverride.Animated) !== 0) {
      turn.load(PendingTurn, id);
      turnFacing(m);
    }
    if ((overrides & MotionOverride.Sourced) !== 0) ageSources(sim.sources, m);
  }
}

function turnFacing(m: Character): void {
  const { Rotation } = m.components;
  const { id } = m;
  noteTurn(m, NO_TURN, turn);
  facing.load(Rotation, id);
  facing.compose(facing, turn);
  facing.normalize();
  facing.store(Rotation, id);
}

function ageSources(sources: readonly SourceColumns[], m: Character): void {
  const { id } = m;
  const seconds = m.components.TickState.duration[id];
  const acting = m.overrides !== MotionOverride.Sourced;
  const leader = (m.overrides & MotionOverride.Animated) === 0 ? findLeader(sources, id) : undefined;
  let alive = false;
  for (let i = 0; i < sources.length; i++) {
    const source = sources[i];
    if (source.serial[id] === 0) continue;
    const counts = acting && (source === leader || (source.flags[id] & SourceFlag.Additive) !== 0);
    if (counts && source.yawRate[id] !== 0) spin(m, source);
    if (source.secondsLeft[id] - seconds > ENDED) {
      source.secondsLeft[id] -= seconds;
      alive = true;
    } else {
      endSource(source, id, m.events, true);
      if (counts) applyFinishVelocity(m, source);
    }
  }
  if (!alive) m.components.Pending.requests[id] &= ~Request.Sourced;
}

function spin(m: Character, source: SourceColumns): void {
  half.radians = (source.yawRate[m.id] * Math.min(source.secondsLeft[m.id], m.components.TickState.duration[m.id])) / 2;
  half.resolve();
  turn.clear();
  turn.y = half.sin;
  turn.w = half.cos;
  turnFacing(m);
}

function applyFinishVelocity(m: Character, source: SourceColumns): void {
  const { components, id, frame, velocity } = m;
  const flags = source.flags[id];
  // A move to a place in the world ends in the world's frame.
  if ((flags & SourceFlag.MoveTo) !== 0) forgetInherited(m);
  toBaseFrame(m, velocity);
  const { y } = velocity;
  let stretch = 1;
  if ((flags & SourceFlag.FinishSet) !== 0) {
    velocity.x = source.finishX[id];
    velocity.y = source.finishY[id];
    velocity.z = source.finishZ[id];
    frame.toLocal(velocity);
  } else {
    // In its last tick an override is slowed to fit the time left, so the full speed is restored.
    if ((flags & SourceFlag.Additive) === 0)
      stretch = Math.max(components.TickState.duration[id] / source.secondsLeft[id], 1);
    const vertical = (flags & SourceFlag.Horizontal) !== 0 ? 0 : y;
    const speed = Math.sqrt(velocity.x * velocity.x + vertical * vertical + velocity.z * velocity.z);
    if ((flags & SourceFlag.FinishClamp) !== 0 && speed * stretch > source.finishX[id])
      stretch = source.finishX[id] / speed;
  }
  velocity.x *= stretch;
  velocity.y = (flags & SourceFlag.Horizontal) !== 0 ? y : velocity.y * stretch;
  velocity.z *= stretch;
  toWorldFrame(m, velocity);
  limitVelocity(velocity);
  velocity.store(components.Velocity, id);
  wake(components, id);
}
