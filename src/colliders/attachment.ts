// Works out where a volume with a `parent` is in the world.

import { Pose } from '../../collision/level';
import type { Components } from '../../components';
import { ColliderFlag } from '../../components/collider-state';
import { isPossiblePlace } from '../../components/limits';
import type { ColliderInstance } from './instance';

const characterPose = new Pose();

/** Sets `out` to the volume's pose in the world, given its parent's. */
export function placeOnParent({ settings }: ColliderInstance, parent: Pose, out: Pose): void {
  parent.rotation.rotate(out.position.from(settings.position));
  out.position.add(parent.position);
  out.rotation.compose(parent.rotation, out.rotation.from(settings.rotation));
}

/** A character's feet and facing. The result lasts until the next call. */
export function poseOfCharacter({ Position, Last, Rotation }: Components, id: number): Pose {
  characterPose.position.load(isPossiblePlace(Position, id) ? Position : Last, id);
  characterPose.rotation.load(Rotation, id);
  characterPose.rotation.normalize();
  return characterPose;
}

/** Whether a parent travelled to its pose. A volume whose parent was teleported touches nobody on the way. */
export function hasTravelled({ ColliderState, Position, Last }: Components, id: number, isCharacter: boolean): boolean {
  if (!isCharacter) return (ColliderState.flags[id] & ColliderFlag.Moved) !== 0;
  const unwritten = Position.x[id] === Last.x[id] && Position.y[id] === Last.y[id] && Position.z[id] === Last.z[id];
  return unwritten && Last.placed[id] !== 0;
}

/** A volume on a character's own entity would stay where it was added. */
export function refuseVolumeOnCharacter(id: number): never {
  throw new TypeError(
    `Entity ${id} cannot be both a character and a volume. Give the volume an entity of its own, with parent: ${id}.`,
  );
}
