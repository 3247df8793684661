import type { Filter } from '../../collision/filter';
import { MAX_PLANES, Planes } from '../../math/planes';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import { rememberWall } from './report';

const planes = new Planes();
const remainder = new Vec3();
const normal = new Vec3();

/** Moves by `by`, sliding along obstacles, with no effect on velocity or mode. True if there was an obstacle. */
export function shove(m: Mover, filter: Filter, by: Vec3): boolean {
  planes.count = 0;
  remainder.copy(by);
  let left = 1;
  while (!remainder.isZero() && m.advance(filter, remainder)) {
    left *= 1 - m.hit.fraction;
    if (!m.hit.isCharacter && Math.abs(m.hit.normal.y) < m.hit.minWalkableNormalY) rememberWall(m, m.hit.normal);
    normal.copy(m.hit.normal);
    m.constrain(normal);
    if (planes.count === MAX_PLANES || !normal.normalize()) return true;
    planes.add(normal);
    remainder.x = by.x * left;
    remainder.y = by.y * left;
    remainder.z = by.z * left;
    planes.slide(remainder);
  }
  return planes.count > 0;
}
