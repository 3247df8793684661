// Begins a sub-step: chooses its length, and has each character's mode update the velocity and propose a move.
import { FIRST_CUSTOM_MODE, isOnGround, Mode } from '../components/movement-mode';
import { MotionOverride } from './context/motion-override';
import type { Mover } from './context/mover';
import type { Simulation } from './context/simulation';
import { Feature } from './context/tick';
import { proposeWalk } from './modes/walking';
import { proposeSteadyMove } from './motion/glide';
import { proposeCruise } from './plain/cruise';

/** A remainder shorter than this share of a sub-step is rounding, and joins the sub-step before it. */
const REMAINDER = 1e-6;

export function velocitySystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { mover: m, behaviours, profiles } = sim;
  const { Velocity, MovementMode, TickState, ProposedMove } = sim.components;
  const steered = (sim.features & Feature.Overrides) !== 0;
  const shortcuts = (sim.features & Feature.GameCode) === 0;
  const borrowing = (sim.features & Feature.Bases) !== 0;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    const mode = MovementMode.mode[id];
    const plain = shortcuts && isOnGround(mode) && (!steered || TickState.overrides[id] === 0);
    if (plain && proposeCruise(sim.components, id, profiles[MovementMode.profile[id]])) continue;

    m.select(id);
    m.velocity.load(Velocity, id);
    if (steered) m.overrides = TickState.overrides[id];

    const { maxSubstep, maxSubsteps } = m.profile;
    const timeLeft = TickState.timeLeft[id];
    const maySplit = sim.round < maxSubsteps - 1;
    m.maySplit = maySplit;
    m.seconds = maySplit && timeLeft > maxSubstep * (1 + REMAINDER) ? maxSubstep : timeLeft;
    if (m.overrides !== 0) proposeSteered(sim, mode);
    else if (isOnGround(mode)) proposeWalk(m);
    else behaviours[mode].propose(m);
    if (borrowing && TickState.borrows[id] !== 0 && !isOnGround(mode)) repay(m);

    m.velocity.store(Velocity, id);
    TickState.seconds[id] = m.seconds;
    TickState.timeLeft[id] = timeLeft - m.seconds;
    m.move.store(ProposedMove, id);
  }
  m.overrides = 0;
}

function proposeSteered({ mover: m, behaviours, components: c }: Simulation, mode: number): void {
  const { id, overrides, velocity, move } = m;
  if ((overrides & MotionOverride.Override) !== 0) {
    const { y } = velocity;
    velocity.load(c.OverrideVelocity, id);
    if ((overrides & MotionOverride.Horizontal) !== 0) velocity.y = y;
  }
  if (
    (overrides & (MotionOverride.Override | MotionOverride.Horizontal)) === MotionOverride.Override &&
    !isOnGround(mode) &&
    mode < FIRST_CUSTOM_MODE
  ) {
    // Neither gravity nor anything else has a say.
    c.TickState.rising[id] = 0;
    move.clear();
    move.store(c.VelocityGain, id);
    proposeSteadyMove(m);
  } else {
    behaviours[mode].propose(m);
  }
  if ((overrides & MotionOverride.Additive) === 0 || mode === Mode.None) return;
  move.x += c.AdditiveVelocity.x[id] * m.seconds;
  move.y += isOnGround(mode) ? 0 : c.AdditiveVelocity.y[id] * m.seconds;
  move.z += c.AdditiveVelocity.z[id] * m.seconds;
  if (isOnGround(mode)) m.constrainOnGround(move);
}

/** Takes from the move its share of what a moving collider has made the character do early. */
function repay({ components: { BorrowedMove }, id, move, seconds, tick }: Mover): void {
  const share = seconds / tick.seconds;
  move.x -= BorrowedMove.x[id] * share;
  move.y -= BorrowedMove.y[id] * share;
  move.z -= BorrowedMove.z[id] * share;
}
