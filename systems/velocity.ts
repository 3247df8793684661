// Begins a sub-step: chooses its length, and has each character's mode update the velocity and propose a move.
import { FIRST_CUSTOM_MODE, isOnGround, Mode } from '../components/movement-mode';
import { Steering } from './context/motion-override';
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
  const { Velocity, MovementMode, Step, StepMove } = sim.components;
  const steered = (sim.features & Feature.Steering) !== 0;
  const shortcuts = (sim.features & Feature.GameCode) === 0;
  const borrowing = (sim.features & Feature.Bases) !== 0;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    const mode = MovementMode.mode[id];
    const plain = shortcuts && isOnGround(mode) && (!steered || Step.steering[id] === 0);
    if (plain && proposeCruise(sim.components, id, profiles[MovementMode.profile[id]])) continue;

    m.select(id);
    m.velocity.load(Velocity, id);
    if (steered) m.steering = Step.steering[id];

    const { maxSubstep, maxSubsteps } = m.profile;
    const timeLeft = Step.timeLeft[id];
    const maySplit = sim.round < maxSubsteps - 1;
    m.maySplit = maySplit;
    m.seconds = maySplit && timeLeft > maxSubstep * (1 + REMAINDER) ? maxSubstep : timeLeft;
    if (m.steering !== 0) proposeSteered(sim, mode);
    else if (isOnGround(mode)) proposeWalk(m);
    else behaviours[mode].propose(m);
    if (borrowing && Step.borrows[id] !== 0 && !isOnGround(mode)) repay(m);

    m.velocity.store(Velocity, id);
    Step.seconds[id] = m.seconds;
    Step.timeLeft[id] = timeLeft - m.seconds;
    m.move.store(StepMove, id);
  }
  m.steering = 0;
}

function proposeSteered({ mover: m, behaviours, components: c }: Simulation, mode: number): void {
  const { id, steering, velocity, move } = m;
  if ((steering & Steering.Override) !== 0) {
    const { y } = velocity;
    velocity.load(c.StepOverride, id);
    if ((steering & Steering.Horizontal) !== 0) velocity.y = y;
  }
  if (
    (steering & (Steering.Override | Steering.Horizontal)) === Steering.Override &&
    !isOnGround(mode) &&
    mode < FIRST_CUSTOM_MODE
  ) {
    // Neither gravity nor anything else has a say.
    c.Step.rising[id] = 0;
    move.clear();
    move.store(c.StepGain, id);
    proposeSteadyMove(m);
  } else {
    behaviours[mode].propose(m);
  }
  if ((steering & Steering.Additive) === 0 || mode === Mode.None) return;
  move.x += c.StepAdded.x[id] * m.seconds;
  move.y += isOnGround(mode) ? 0 : c.StepAdded.y[id] * m.seconds;
  move.z += c.StepAdded.z[id] * m.seconds;
  if (isOnGround(mode)) m.constrainOnGround(move);
}

/** Takes from the move its share of what a moving collider has made the character do early. */
function repay({ components: { StepBorrowed }, id, move, seconds, tick }: Mover): void {
  const share = seconds / tick.seconds;
  move.x -= StepBorrowed.x[id] * share;
  move.y -= StepBorrowed.y[id] * share;
  move.z -= StepBorrowed.z[id] * share;
}
