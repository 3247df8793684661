import { attached, saved, savedEntity } from './schema';

/** What the last tick ran into. A normal means nothing while its flag is 0. */
export const Contacts = attached({
  /** 1 if a wall or another character blocked the move. */
  onWall: saved('u8'),
  /** 1 if a ceiling blocked the move. */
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
  /** The tick's actual velocity, which counts slopes and steps, but neither teleports nor depenetration. */
  velocityX: saved('f64'),
  velocityY: saved('f64'),
  velocityZ: saved('f64'),
  /** Radians a second by which the tick turned the character about its up, not counting a turning base. */
  turnRate: saved('f64'),
});
