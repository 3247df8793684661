// What each mode does in the two halves of a sub-step.

import { FIRST_CUSTOM_MODE, isOnGround, Mode } from '../../components/movement-mode';
import type { Character, Mover } from '../context/mover';
import { fall, proposeFall } from './falling';
import { float, proposeFloat } from './floating';
import { fly, proposeFlight } from './flying';
import { navWalk } from './nav-walking';
import { proposeNothing, stay } from './none';
import { proposeProjectile, throwProjectile } from './projectile';
import { proposeSwim, swim } from './swimming';
import { proposeWalk, walkOnFloor } from './walking';

interface Behaviour {
  /** Updates the velocity and sets `move`. The mode may shorten `seconds` if `maySplit`. */
  propose(character: Character): void;
  /** Makes the move. `fetched` is the query slot that may hold the result of its first sweep. */
  carryOut(m: Mover, fetched: number): void;
}

const BEHAVIOURS: Record<Mode, Behaviour> = {
  [Mode.None]: { propose: proposeNothing, carryOut: stay },
  [Mode.Walking]: { propose: proposeWalk, carryOut: walkOnFloor },
  [Mode.Falling]: { propose: proposeFall, carryOut: fall },
  [Mode.Flying]: { propose: proposeFlight, carryOut: fly },
  [Mode.Swimming]: { propose: proposeSwim, carryOut: swim },
  [Mode.NavWalking]: { propose: proposeWalk, carryOut: navWalk },
  [Mode.Floating]: { propose: proposeFloat, carryOut: float },
  [Mode.Projectile]: { propose: proposeProjectile, carryOut: throwProjectile },
};

/** A game's own mode proposes nothing: its step does all the work. @inline */
export function propose(character: Character, mode: number): void {
  // A direct call, which V8 can inline, for what most of a crowd is doing.
  if (isOnGround(mode)) proposeWalk(character);
  else if (mode < FIRST_CUSTOM_MODE) BEHAVIOURS[mode as Mode].propose(character);
  else character.move.clear();
}

export function carryOut(m: Mover, mode: Mode, fetched: number): void {
  if (mode === Mode.Walking) walkOnFloor(m, fetched);
  else BEHAVIOURS[mode].carryOut(m, fetched);
}
