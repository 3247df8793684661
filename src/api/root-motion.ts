import type { ReadonlyQuat, ReadonlyVec3 } from 'gl-matrix';
import { Request } from '../../components/pending';
import { Quat } from '../../math/quat';
import { Vec3 } from '../../math/vec3';
import { quaternion, vector } from '../options/checks';
import { clearRow, request } from '../runtime/requests';
import { type CharacterWorld, runtimeForCharacter } from '../runtime/runtime';

const motion = new Vec3();
const turned = new Quat();
const turn = new Quat();

/**
 * Moves and turns a character by an animation's root motion, over the next tick or the next frame's ticks.
 * Both are in the character's own axes.
 */
export function addRootMotion(
  world: CharacterWorld,
  eid: number,
  translation: ReadonlyVec3,
  rotation?: ReadonlyQuat,
): void {
  const { components: c } = runtimeForCharacter(world, eid);
  vector('translation', translation);
  if (rotation !== undefined) quaternion('rotation', rotation);
  turned.clear();
  if (request(c, eid, Request.RootMotion)) clearRow(c.PendingMotion, eid);
  else turned.load(c.PendingTurn, eid);
  c.Pending.requests[eid] &= ~Request.Leftover;
  // Each motion follows on from those before it.
  turned.rotate(motion.from(translation));
  c.PendingMotion.x[eid] += motion.x;
  c.PendingMotion.y[eid] += motion.y;
  c.PendingMotion.z[eid] += motion.z;
  if (rotation) turned.compose(turned, turn.from(rotation));
  turned.store(c.PendingTurn, eid);
}
