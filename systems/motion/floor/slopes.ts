import { type Hit, NEVER_WALKABLE } from '../../../collision/shapes';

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
