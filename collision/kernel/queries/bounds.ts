import { NORMAL, POINT } from '../../query-layout';
import { sweptHighOf, sweptLowOf } from '../broadphase/collider';
import { selectSlot, writeVector } from '../query-slot';

/** Leaves the corners of the box round a collider's last move in the first slot, in place of a point and a normal. */
export function findSweptBounds(collider: usize): void {
  selectSlot(0);
  writeVector(POINT, sweptLowOf(collider));
  writeVector(NORMAL, sweptHighOf(collider));
}
