import { type Hit, NEVER_WALKABLE } from '../../../collision/shapes';
import type { Floor } from '../../context/floor';

/** Whether the contact itself is no steeper than a floor. */
export function isGentle(hit: Hit): boolean {
  return hit.normal.y >= hit.minWalkableNormalY;
}

export function hasWalkableFace(hit: Hit): boolean {
  return hit.face.y >= hit.minWalkableNormalY;
}

export function isFloor(hit: Hit): boolean {
  return isGentle(hit) && hasWalkableFace(hit);
}

/** Whether the surface was declared unwalkable, whatever its slope. */
export function isNeverFloor(hit: Hit): boolean {
  return hit.minWalkableNormalY === NEVER_WALKABLE;
}

/** The cosine of the steepest part of a head that a character with `standsOnCharacters` can walk up: 70 degrees. */
const MIN_HEAD_NORMAL_Y = 0.34;

/** Whether a character that is on one head may walk up the next. The heads of a crowd are a bumpy floor. */
export function isHeadToWalkOn(floor: Floor, hit: Hit): boolean {
  return hit.isCharacter && floor.onCharacter && hit.normal.y > MIN_HEAD_NORMAL_Y;
}
