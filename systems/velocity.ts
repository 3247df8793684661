// Begins a sub-step: chooses its length, and has each character's mode update the velocity and propose a move.
import { Mode } from '../components/movement-mode';
import { proposeFall } from './modes/falling';
import { proposeWalk } from './modes/walking';
import type { Mover } from './motion/mover';
import { Feature } from './motion/tick';
import type { Simulation } from './simulation';

/** A remainder shorter than this share of a sub-step is rounding, and joins the sub-step before it. */
const REMAINDER = 1e-6;

export function velocitySystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { mover: m } = sim;
  const { Velocity, MovementMode, Step, StepMove } = sim.components;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    m.select(id);
    m.velocity.load(Velocity, id);

    const { maxSubstep, maxSubsteps } = m.profile;
    const timeLeft = Step.timeLeft[id];
    const maySplit = sim.round < maxSubsteps - 1;
    m.seconds = maySplit && timeLeft > maxSubstep * (1 + REMAINDER) ? maxSubstep : timeLeft;
    if (MovementMode.mode[id] === Mode.Walking) {
      proposeWalk(m);
    } else {
      proposeFall(m, maySplit);
      if ((sim.tick.features & Feature.Bases) !== 0 && Step.borrows[id] !== 0) repay(m);
    }

    m.velocity.store(Velocity, id);
    Step.seconds[id] = m.seconds;
    Step.timeLeft[id] = timeLeft - m.seconds;
    m.move.store(StepMove, id);
  }
}

/** Takes from the move its share of what a moving collider has made the character do early. */
function repay({ components: { StepBorrowed }, id, move, seconds, tick }: Mover): void {
  const share = seconds / tick.seconds;
  move.x -= StepBorrowed.x[id] * share;
  move.y -= StepBorrowed.y[id] * share;
  move.z -= StepBorrowed.z[id] * share;
}
