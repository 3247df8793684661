// Carries a walker or a nav-walker with the belt under its feet.

import { BLOCKING } from '../../../collision/filter';
import { Hit } from '../../../collision/shapes';
import { Mode } from '../../../components/movement-mode';
import { Vec3 } from '../../../math/vec3';
import type { Mover } from '../../context/mover';
import { isGentle } from '../floor/slopes';
import { drag } from './carry';
import { conveyorVelocity } from './collider-motion';
import { castUnderfoot } from './nav-carry';

const belt = new Vec3();
const nextBelt = new Vec3();
const own = new Vec3();
const destination = new Vec3();
const ground = new Hit();

export function convey(m: Mover, base: number): void {
  conveyorVelocity(m, base, belt);
  holdAtSeam(m);
  m.move.x = belt.x * m.seconds;
  m.move.z = belt.z * m.seconds;
  drag(m, BLOCKING);
}

/**
 * Where the floor beyond the belt would bring the mover straight back, slows `belt` so that the carry only cancels the
 * mover's own walk. A whole carry would shake the mover across the seam.
 */
function holdAtSeam(m: Mover): void {
  const { position, velocity, seconds } = m;
  const timeScale = m.components.TickState.duration[m.id] / seconds;
  own.x = velocity.x * timeScale;
  own.z = velocity.z * timeScale;
  const against = -(own.x * belt.x + own.z * belt.z);
  const share = against / (belt.x * belt.x + belt.z * belt.z);
  if (!(share >= 0 && share < 1)) return;
  destination.x = position.x + (belt.x + own.x) * seconds;
  destination.y = position.y;
  destination.z = position.z + (belt.z + own.z) * seconds;
  const hasFloor = castUnderfoot(m, destination, ground) && isGentle(ground);
  // A nav-walker needs no real floor, and a walker without one falls.
  if (!hasFloor && m.components.MovementMode.mode[m.id] !== Mode.NavWalking) return;
  conveyorVelocity(m, hasFloor ? ground.entity : 0, nextBelt);
  if (nextBelt.x * belt.x + nextBelt.z * belt.z >= against) return;
  belt.x *= share;
  belt.z *= share;
}
