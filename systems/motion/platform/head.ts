// A head is a base too, for a character with `standsOnCharacters`.

import type { Profile } from '../../../components/profile';
import { Vec3 } from '../../../math/vec3';
import type { Mover } from '../../context/mover';
import { readWorldVelocity } from '../../context/neighbours';
import { baseVelocity } from './collider-motion';

const velocity = new Vec3();

/**
 * Whether a contact with another character, at `height` above the feet, makes a rider.
 * One that is wedged against a side is no rider, since the support would walk into it.
 */
export function isOnTop(profile: Profile, radius: number, height: number): boolean {
  return profile.standsOnCharacters && height <= radius * (1 - profile.minWalkableNormalY);
}

/** Stores the velocity of `m.floor`, which is a character. A jump comes before the next tick's snapshot. */
export function noteHeadVelocity(m: Mover): void {
  velocity.clear();
  if (isOnTop(m.profile, m.radius, m.floor.point.y - m.position.y)) readWorldVelocity(m, m.floor.collider, velocity);
  velocity.store(m.components.HeadVelocity, m.id);
}

/** `baseVelocity` for the mover's own floor, which may be a head. */
export function floorVelocity(m: Mover, floor: number, isHead: boolean, out: Vec3): void {
  if (isHead) {
    out.load(m.components.HeadVelocity, m.id);
    m.frame.toLocal(out);
  } else {
    baseVelocity(m, floor, out);
  }
}
