// The room that an avoider needs to pass one neighbour.

import { BLOCKING } from '../../collision/filter';
import { Hit } from '../../collision/shapes';
import { Mode } from '../../components/movement-mode';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import { isGentle } from '../motion/floor/slopes';
import { isBeyondBorder } from '../motion/nav-cross';
import { course } from './lane-bias';
import type { Neighbour } from './nearby';

/** The share by which two walkers widen their radii while they steer. */
export const MARGIN = 0.15;

const passing = new Vec3();
const obstacle = new Hit();

/** The sine of half the angle of the cone of directions that hit a neighbour. */
export function coneSine({ radii, distance }: Neighbour): number {
  return Math.min((radii * (1 + MARGIN)) / distance, 1);
}

/** Whether the level or the navmesh's border leaves no room to pass a neighbour on the right, or with -1 the left. */
export function isShut(m: Mover, { towards, distance, radii }: Neighbour, side: number): boolean {
  const { capsule, position, profile } = m;
  passing.x = position.x + towards.x * distance - course.z * side * (radii + profile.skin);
  passing.y = position.y;
  passing.z = position.z + towards.z * distance + course.x * side * (radii + profile.skin);
  if (m.components.MovementMode.mode[m.id] === Mode.NavWalking) return isBeyondBorder(m, passing);
  passing.y += profile.stepHeight;
  return m.probe.findDeepest(BLOCKING, capsule, passing, obstacle) && !isGentle(obstacle);
}
