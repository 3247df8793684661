import { MOST_PLANES, Planes } from '../../math/planes';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';

const planes = new Planes();
const step = new Vec3();
const normal = new Vec3();

/** Moves by `by`, sliding along what is in the way, with no effect on velocity or mode. True if anything was. */
export function shove(m: Mover, by: Vec3): boolean {
  planes.count = 0;
  step.copy(by);
  let left = 1;
  while (!step.isZero() && m.advance(step)) {
    left *= 1 - m.hit.measure;
    normal.copy(m.hit.normal);
    m.constrain(normal);
    if (planes.count === MOST_PLANES || !normal.normalize()) return true;
    planes.add(normal);
    step.x = by.x * left;
    step.y = by.y * left;
    step.z = by.z * left;
    planes.slide(step);
  }
  return planes.count > 0;
}
