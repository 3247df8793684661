import { BLOCKING } from '../../collision/filter';
import type { Character, Mover } from '../context/mover';
import { footSpeedOf } from '../context/speed-limit';
import { calcVelocity, VelocityRules } from '../motion/calc-velocity';
import { stepSlideMove } from '../motion/step-slide';

const walking = new VelocityRules();
walking.horizontal = true;

/** Updates the velocity, which is horizontal, and proposes a move. @inline */
export function proposeWalk(m: Character): void {
  const { velocity, move, profile } = m;
  velocity.y = 0;
  const { MovementMode, FloorState, ColliderState, Crowding } = m.components;
  const collider = FloorState.collider[m.id];
  const surface = collider === 0 || Crowding.onCharacter[m.id] !== 0 ? 1 : ColliderState.friction[collider];
  const grip = surface * MovementMode.frictionScale[m.id];
  walking.speedLimit = footSpeedOf(m.components, m.id, profile);
  walking.maxAcceleration = profile.acceleration;
  walking.takeInput(m);
  walking.friction = profile.groundFriction * grip;
  walking.deceleration = profile.brakingDeceleration * grip;
  calcVelocity(m, walking);
  m.constrainOnGround(velocity);
  move.x = velocity.x * m.seconds;
  move.y = 0;
  move.z = velocity.z * m.seconds;
}

/** @flatten */
export function walkOnFloor(m: Mover, fetched: number): void {
  stepSlideMove(m, BLOCKING, fetched);
}
