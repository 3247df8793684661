import { defining, saved, savedEntity } from './schema';

/** What the character stands on. The other fields mean nothing while `hit` is 0. */
export const FloorState = defining({
  /** 1 while the character is supported. */
  grounded: saved('u8'),
  /** 1 while the foot touches anything, even a slope that the character is sliding down. */
  hit: saved('u8'),
  /** 1 if the touched surface is no steeper than the slope limit. */
  walkable: saved('u8'),
  /** 1 if the foot rests on an edge and not within a face. */
  onEdge: saved('u8'),
  /** The vertical gap under the foot, in metres. The gap is the skin unless something else holds the capsule up. */
  distance: saved('f64'),
  pointX: saved('f64'),
  pointY: saved('f64'),
  pointZ: saved('f64'),
  /** The normal of the supporting face. On a stair's edge, the normal of the tread. */
  normalX: saved('f64'),
  normalY: saved('f64', 1),
  normalZ: saved('f64'),
  /** How far the foot rises for each metre that it goes along x, and along z. */
  slopeX: saved('f64'),
  slopeZ: saved('f64'),
  /** The base: the collider, or the other character, that the character stands on, and is carried by. */
  collider: savedEntity('shape', 'character'),
  /** The `material` of the triangle underfoot, or of the base. */
  material: saved('i32'),
});
