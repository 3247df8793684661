// Works out where a volume with a `parent` is in the world.

import { Pose } from '../../collision/level';
import type { Components } from '../../components';
import { ColliderFlag } from '../../components/collider-state';
import { readSoundPosition, wasTeleported } from '../../systems/context/pose';
import type { ColliderInstance } from './instance';

const characterPose = new Pose();

/** Sets `out` to the volume's pose in the world, given its parent's. */
export function placeOnParent({ settings }: ColliderInstance, parent: Pose, out: Pose): void {
  parent.rotation.rotate(out.position.from(settings.position));
  out.position.add(parent.position);
  out.rotation.compose(parent.rotation, out.rotation.from(settings.rotation));
}

/** A character's feet and facing. The result lasts until the next call. */
export function poseOfCharacter(c: Components, id: number): Pose {
  readSoundPosition(c, id, characterPose.position);
  characterPose.rotation.load(c.Rotation, id);
  characterPose.rotation.normalize();
  return characterPose;
}

/** Whether a parent travelled to its pose. A volume whose parent was teleported touches nobody on the way. */
export function hasTravelled(c: Components, id: number, isCharacter: boolean): boolean {
  return isCharacter ? !wasTeleported(c, id) : (c.ColliderState.flags[id] & ColliderFlag.Moved) !== 0;
}

/** A volume on a character's own entity would stay where it was added. */
export function refuseVolumeOnCharacter(id: number): never {
  throw new TypeError(
    `Entity ${id} cannot be both a character and a volume. Give the volume an entity of its own, with parent: ${id}.`,
  );
}
