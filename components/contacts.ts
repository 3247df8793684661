import { attached, saved, savedEntity } from './schema';

/** What the last tick ran into. A normal means nothing while its flag is 0. */
export const Contacts = attached({
  onWall: saved('u8'),
  onCeiling: saved('u8'),
  /** 1 while the capsule overlaps the level and has no way out. */
  stuck: saved('u8'),
  /** 1 while a moving collider leaves the capsule no room. */
  crushed: saved('u8'),
  /** The collider or the character that `onWall` is about, or 0. */
  wall: savedEntity('shape', 'character'),
  wallNormalX: saved('f64'),
  wallNormalY: saved('f64'),
  wallNormalZ: saved('f64'),
  ceilingNormalX: saved('f64'),
  ceilingNormalY: saved('f64'),
  ceilingNormalZ: saved('f64'),
  /** The tick's actual velocity, which counts slopes and steps, but neither teleports nor recovery. */
  velocityX: saved('f64'),
  velocityY: saved('f64'),
  velocityZ: saved('f64'),
  /** Radians a second by which the tick turned the character about its up. A turning base is no part of that. */
  turnRate: saved('f64'),
});
