import { Drive, drive } from '../motion/drive';
import { glide, proposeSteadyMove } from '../motion/glide';
import type { Mover } from '../motion/mover';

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
