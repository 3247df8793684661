// A projectile's slide along the surfaces that it touches, with Coulomb friction.

import { MAX_PLANES, Planes } from '../../math/planes';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';

/** Velocities here are relative to the first surface. */
export class Skid {
  /** The velocity at the start of the slide. */
  readonly initial = new Vec3();
  /** The velocity at the end of the sub-step, if no surface were there. */
  readonly free = new Vec3();
  /** Results of `solve`: the velocity at the end of the sub-step, and the mean velocity until then. */
  readonly final = new Vec3();
  readonly mean = new Vec3();
  /** The surfaces as limits to a move, or to an acceleration. */
  readonly surfaces = new Planes();
  /** The surfaces as limits to a velocity, each offset by its own speed. */
  private readonly limits = new Planes();
  private readonly normal = new Vec3();

  clear(): void {
    this.surfaces.count = this.limits.count = 0;
  }

  /** Adds the surface of `m.hit`, which has a `velocity`. False if no more can be added. */
  touch(m: Mover, velocity: Vec3): boolean {
    const { surfaces, limits, normal } = this;
    normal.copy(m.hit.normal);
    m.constrain(normal);
    if (surfaces.count === MAX_PLANES || !normal.normalize()) return false;
    surfaces.add(normal);
    limits.add(normal);
    limits.offsets[limits.count - 1] = velocity.x * normal.x + velocity.y * normal.y + velocity.z * normal.z;
    return true;
  }

  /** Friction takes speed in proportion to the impulse that the surfaces give, and so does not depend on the tick. */
  solve({ profile }: Mover): void {
    const { free, final, mean } = this;
    final.copy(free);
    this.limit(final);
    const x = final.x - free.x;
    const y = final.y - free.y;
    const z = final.z - free.z;
    const loss = profile.bounceFriction * Math.sqrt(x * x + y * y + z * z);
    const speed = Math.sqrt(final.x * final.x + final.y * final.y + final.z * final.z);
    const kept = speed > loss ? 1 - loss / speed : 0;
    final.x *= kept;
    final.y *= kept;
    final.z *= kept;
    this.limit(final);
    mean.copy(this.initial);
    this.limit(mean);
    mean.x = (mean.x + final.x) / 2;
    mean.y = (mean.y + final.y) / 2;
    mean.z = (mean.z + final.z) / 2;
  }

  private limit(velocity: Vec3): void {
    if (!this.limits.project(velocity)) velocity.clear();
  }
}
