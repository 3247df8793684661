// What each mode does in the two halves of a sub-step.
import { FIRST_CUSTOM_MODE, Mode } from '../../components/movement-mode';
import type { Mover } from '../context/mover';
import { fall, proposeFall } from './falling';
import { float, proposeFloat } from './floating';
import { fly, proposeFlight } from './flying';
import { navWalk } from './nav-walking';
import { proposeNothing, stay } from './none';
import { proposeProjectile, throwProjectile } from './projectile';
import { proposeSwim, swim } from './swimming';
import { proposeWalk, walkOnFloor } from './walking';

export interface Behaviour {
  /** Updates `m.velocity` and sets `m.move`. It may shorten `m.seconds` if `m.maySplit`. */
  propose(m: Mover): void;
  /** Makes the move. */
  carryOut(m: Mover): void;
}

/** Indexed by mode. A world adds its game's own to a copy. */
export function builtInBehaviours(): Behaviour[] {
  const behaviours: Record<number, Behaviour> = {
    [Mode.None]: { propose: proposeNothing, carryOut: stay },
    [Mode.Walking]: { propose: proposeWalk, carryOut: walkOnFloor },
    [Mode.Falling]: { propose: proposeFall, carryOut: fall },
    [Mode.Flying]: { propose: proposeFlight, carryOut: fly },
    [Mode.Swimming]: { propose: proposeSwim, carryOut: swim },
    [Mode.NavWalking]: { propose: proposeWalk, carryOut: navWalk },
    [Mode.Floating]: { propose: proposeFloat, carryOut: float },
    [Mode.Projectile]: { propose: proposeProjectile, carryOut: throwProjectile },
  };
  return Array.from({ length: FIRST_CUSTOM_MODE }, (_, mode) => behaviours[mode]);
}
