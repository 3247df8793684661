import { Drive, drive } from '../motion/drive';
import type { Mover } from '../motion/mover';

const walking = new Drive();

/** Updates the velocity, which is horizontal, and proposes a move. */
export function proposeWalk(m: Mover): void {
  const { velocity, move, profile } = m;
  velocity.y = 0;
  walking.takeInput(m);
  walking.friction = profile.groundFriction;
  walking.deceleration = profile.brakingDeceleration;
  drive(m, walking);
  m.constrainOnGround(velocity);
  move.x = velocity.x * m.seconds;
  move.y = 0;
  move.z = velocity.z * m.seconds;
}
