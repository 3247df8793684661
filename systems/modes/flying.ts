import type { Mover } from '../context/mover';
import { Drive, drive } from '../motion/calc-velocity';
import { glide, proposeSteadyMove } from '../motion/glide';

const air = new Drive();

export function proposeFlight(m: Mover): void {
  const { profile } = m;
  air.speedLimit = profile.flySpeed;
  air.push = profile.acceleration;
  air.takeInput(m);
  air.friction = air.drag = profile.fluidFriction / 2;
  air.deceleration = profile.flyStopsAtOnce && air.acceleration.isZero() ? Infinity : profile.fluidBrakingDeceleration;
  drive(m, air);
  proposeSteadyMove(m);
}

export function fly(m: Mover): void {
  glide(m, true);
}
