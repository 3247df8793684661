// What keeps a projectile at rest.

import { BLOCKING } from '../../collision/filter';
import { Hit } from '../../collision/shapes';
import { MAX_PLANES, Planes } from '../../math/planes';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';

/** In slops. A sweep is blocked only a slop deep, and one this long gets so deep in a wall of 89 degrees. */
const REACH_IN_SLOPS = 100;
/** In slops. A surface that is further off holds nothing up. */
const GAP_IN_SLOPS = 2;
/** The tangent of a tilt that is only the rounding of the kernel's normals. */
const LEVEL = 1e-4;

const planes = new Planes();
const unopposed = new Vec3();
const feeler = new Vec3();
const contact = new Hit();

/**
 * Whether the surfaces that the mover touches hold it still against `pull`, by their shape or by static friction.
 * `support` is set to the first of those surfaces.
 */
export function isSupported(m: Mover, pull: Vec3, support: Hit): boolean {
  planes.count = 0;
  unopposed.copy(pull);
  while (planes.count < MAX_PLANES && feelForContact(m)) {
    if (planes.count === 0) support.copy(contact);
    if (!m.profile.bounces) return true;
    m.constrain(contact.normal);
    if (!contact.normal.normalize()) return false;
    planes.add(contact.normal);
    unopposed.copy(pull);
    planes.slide(unopposed);
    if (grips(m, pull)) return true;
  }
  return false;
}

/** Sets `contact` to a surface that touches the mover in the direction of `unopposed`. False if there is none. */
function feelForContact(m: Mover): boolean {
  const { x, y, z } = unopposed;
  const scale = (REACH_IN_SLOPS * m.capsule.slop) / Math.sqrt(x * x + y * y + z * z);
  if (!(scale < Infinity)) return false;
  feeler.x = x * scale;
  feeler.y = y * scale;
  feeler.z = z * scale;
  if (!m.sweepCapsule(BLOCKING, feeler, contact)) return false;
  const { normal: n, fraction } = contact;
  return -(feeler.x * n.x + feeler.y * n.y + feeler.z * n.z) * fraction <= GAP_IN_SLOPS * m.capsule.slop;
}

/** Whether `pull` is within the cone of friction. */
function grips({ profile }: Mover, pull: Vec3): boolean {
  const along = unopposed.x * unopposed.x + unopposed.y * unopposed.y + unopposed.z * unopposed.z;
  const load = pull.x * pull.x + pull.y * pull.y + pull.z * pull.z - along;
  const friction = profile.bounceFriction + LEVEL;
  return along <= friction * friction * load;
}
