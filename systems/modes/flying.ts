import type { Character, Mover } from '../context/mover';
import { calcVelocity, VelocityRules } from '../motion/calc-velocity';
import { glide, proposeSteadyMove } from '../motion/glide';

const air = new VelocityRules();

export function proposeFlight(m: Character): void {
  const { profile } = m;
  air.speedLimit = profile.flySpeed;
  air.maxAcceleration = profile.acceleration;
  air.takeInput(m);
  air.friction = air.drag = profile.fluidFriction / 2;
  air.deceleration = profile.flyStopsAtOnce && air.acceleration.isZero() ? Infinity : profile.fluidBrakingDeceleration;
  calcVelocity(m, air);
  proposeSteadyMove(m);
}

export function fly(m: Mover): void {
  glide(m, true);
}
