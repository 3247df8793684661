// For cameras and drones: no gravity, floor or steps.

import type { Character, Mover } from '../context/mover';
import { calcVelocity, VelocityRules } from '../motion/calc-velocity';
import { glide, proposeSteadyMove } from '../motion/glide';

const space = new VelocityRules();
space.brakesByFriction = false;

export function proposeFloat(m: Character): void {
  const { profile } = m;
  space.speedLimit = profile.floatSpeed;
  space.maxAcceleration = profile.floatAcceleration;
  space.takeInput(m);
  space.friction = profile.floatTurningBoost;
  space.deceleration = profile.floatDeceleration;
  calcVelocity(m, space);
  proposeSteadyMove(m);
}

export function float(m: Mover): void {
  glide(m, false);
}
