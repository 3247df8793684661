// Begins a sub-step: chooses its length, and has the character's mode update the velocity and propose a move.

import { FIRST_CUSTOM_MODE, isOnGround, Mode } from '../../components/movement-mode';
import { Claim } from '../../components/tick-state';
import { Vec3 } from '../../math/vec3';
import { MotionOverride } from '../context/motion-override';
import type { Character } from '../context/mover';
import { chooseSubstep } from '../context/substeps';
import { takeOff } from '../motion/change-mode';
import { proposeSteadyMove } from '../motion/glide';
import { repay } from '../motion/platform/borrow';
import { toWorldFrame } from '../motion/platform/inherited';
import { keepSliding } from './falling';
import { propose } from './index';

/** Metres a second. A smaller upward velocity is the rounding of a level one that was turned into a tilted frame. */
const LIFTS_OFF = 1e-9;

const replaced = new Vec3();

export function beginSubstep(m: Character, round: number): void {
  const { Velocity, MovementMode, TickState, ProposedMove } = m.components;
  const { id } = m;
  const mode = MovementMode.mode[id];
  chooseSubstep(m, round);
  if ((m.overrides | (TickState.claims[id] & Claim.Velocity)) === 0) propose(m, mode);
  else proposeOverridden(m, mode);
  if (TickState.borrows[id] !== 0 && !isOnGround(MovementMode.mode[id])) repay(m);

  m.velocity.store(Velocity, id);
  m.move.store(ProposedMove, id);
  TickState.seconds[id] = m.seconds;
  TickState.timeLeft[id] -= m.seconds;
}

/** Proposes a move where root motion, a path or a game's own system has a say in the velocity. */
function proposeOverridden(m: Character, mode: number): void {
  const { components: c, id, overrides, velocity, move } = m;
  if ((overrides & MotionOverride.Override) !== 0) {
    replaced.copy(velocity);
    velocity.load(c.OverrideVelocity, id);
    toWorldFrame(m, velocity);
    if ((overrides & MotionOverride.Horizontal) !== 0) {
      velocity.y = replaced.y;
      if (mode === Mode.Falling) keepSliding(m, replaced);
    }
  }
  const replacesGravity =
    (overrides & (MotionOverride.Override | MotionOverride.Horizontal)) === MotionOverride.Override;
  const claimed = (c.TickState.claims[id] & Claim.Velocity) !== 0 && mode !== Mode.None;
  if (mode < FIRST_CUSTOM_MODE && (claimed || (replacesGravity && !isOnGround(mode))))
    proposeAsWritten(m, claimed && !replacesGravity);
  else propose(m, mode);

  if ((overrides & MotionOverride.Additive) === 0 || mode === Mode.None) return;
  const grounded = isOnGround(c.MovementMode.mode[id]);
  move.x += c.AdditiveVelocity.x[id] * m.seconds;
  move.y += grounded ? 0 : c.AdditiveVelocity.y[id] * m.seconds;
  move.z += c.AdditiveVelocity.z[id] * m.seconds;
  if (grounded) m.constrainOnGround(move);
}

/** Moves at the velocity as it is, with no input, friction or gravity. `byGame` says that a game's system wrote it. */
function proposeAsWritten(m: Character, byGame: boolean): void {
  const { MovementMode, TickState, HeldVelocity, VelocityGain } = m.components;
  const { id, velocity, move } = m;
  if (isOnGround(MovementMode.mode[id])) {
    if (byGame && velocity.y > LIFTS_OFF) {
      takeOff(m.toMover(), Mode.Falling);
    } else {
      velocity.y = 0;
      m.constrainOnGround(velocity);
    }
  }
  TickState.rising[id] = byGame && HeldVelocity.y[id] > 0 ? 1 : 0;
  move.clear();
  move.store(VelocityGain, id);
  proposeSteadyMove(m);
}
