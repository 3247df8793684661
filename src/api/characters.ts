import type { ReadonlyQuat, ReadonlyVec3 } from 'gl-matrix';
import { Capsule } from '../../components/capsule';
import { Quat } from '../../math/quat';
import { Vec3 } from '../../math/vec3';
import { endMovesTo } from '../../systems/context/sources';
import { refuseVolumeOnCharacter } from '../colliders/attachment';
import { checkCapsule } from '../options/capsule';
import { checkedLater, checkOptions, quaternion, vector } from '../options/checks';
import { type CharacterWorld, type Runtime, runtimeForCharacter, runtimeForEntity } from '../runtime/runtime';
import { checkProfile } from './profiles';

export interface CharacterOptions {
  /** Where the feet are, in metres. */
  position: ReadonlyVec3;
  /** Which way the character faces. Forward is +Z. */
  rotation?: ReadonlyQuat | undefined;
  /** The capsule's radius. The default is 0.35 m. */
  radius?: number | undefined;
  /** The capsule's height, including both caps. The default is 1.8 m. */
  height?: number | undefined;
  /** A number from `defineProfile`. The default is 0, which has the default settings. */
  profile?: number | undefined;
}

const CHECKS = {
  position: vector,
  rotation: quaternion,
  radius: checkedLater,
  height: checkedLater,
  profile: checkedLater,
};

const place = new Vec3();
const facing = new Quat();

/** Makes an entity, or a prefab, a character. An entity that is a character already starts afresh. */
export function addCharacter(world: CharacterWorld, eid: number, options: CharacterOptions): number {
  const runtime = runtimeForEntity(world, eid);
  checkOptions('addCharacter', options, CHECKS);
  const {
    position,
    rotation,
    radius = Capsule.fields.radius.initial,
    height = Capsule.fields.height.initial,
    profile = 0,
  } = options;
  vector('position', position);
  checkCapsule(radius, height);
  checkProfile(runtime, profile);
  if (runtime.colliders.has(eid) && runtime.colliders.get(eid).isVolume) refuseVolumeOnCharacter(eid);

  const { components: c } = runtime;
  runtime.registry.enrol(eid, () => {
    moveTo(runtime, eid, position, rotation);
    c.Capsule.radius[eid] = c.Last.radius[eid] = radius;
    c.Capsule.height[eid] = c.Last.height[eid] = height;
    c.MovementMode.profile[eid] = c.Last.profile[eid] = profile;
  });
  return eid;
}

/**
 * Moves a character without sweeping, and ends any `moveTo`.
 * The character keeps its velocity, and finds its floor in the next tick.
 */
export function teleport(world: CharacterWorld, eid: number, position: ReadonlyVec3, rotation?: ReadonlyQuat): void {
  const runtime = runtimeForCharacter(world, eid);
  vector('position', position);
  if (rotation !== undefined) quaternion('rotation', rotation);
  moveTo(runtime, eid, position, rotation);
  runtime.colliders.teleportChildren(eid);
  endMovesTo(runtime.sim, eid, runtime.endedSources.events);
}

function moveTo(runtime: Runtime, eid: number, position: ReadonlyVec3, rotation: ReadonlyQuat | undefined): void {
  const { components: c } = runtime;
  place.from(position);
  for (const columns of [c.Position, c.Last, c.RenderPosition]) place.store(columns, eid);
  c.Last.placed[eid] = 0;
  runtime.characterIndex.touch(eid);
  if (!rotation) return;
  facing.from(rotation).store(c.Rotation, eid);
  facing.store(c.RenderRotation, eid);
}

/**
 * Sets the pose of a character in `Mode.None` that something else simulates. Call this after a tick.
 * Unlike a teleport, the move is interpolated.
 */
export function placeCharacter(
  world: CharacterWorld,
  eid: number,
  position: ReadonlyVec3,
  rotation: ReadonlyQuat,
): void {
  const { components, characterIndex } = runtimeForCharacter(world, eid);
  const { Position, Rotation, Last } = components;
  vector('position', position);
  quaternion('rotation', rotation);
  place.from(position).store(Position, eid);
  place.store(Last, eid);
  facing.from(rotation).store(Rotation, eid);
  characterIndex.touch(eid);
}
