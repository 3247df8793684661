import { Angle } from '../../math/angle';
import type { Quat } from '../../math/quat';
import type { Character } from '../context/mover';

const half = new Angle();

/** Adds to `Contacts.turnRate` the twist about Y between two rotations in the character's own frame. */
export function noteTurn({ components: { Contacts }, id, tick }: Character, from: Quat, to: Quat): void {
  half.cos = to.w * from.w + to.x * from.x + to.y * from.y + to.z * from.z;
  half.sin = to.y * from.w - to.w * from.y + to.x * from.z - to.z * from.x;
  half.estimateHalf();
  Contacts.turnRate[id] += (2 * half.radians) / tick.seconds;
}
