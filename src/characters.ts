import type { ReadonlyQuat, ReadonlyVec3 } from 'gl-matrix';
import { Quat } from '../collision/quat';
import type { VectorColumns } from '../collision/vec3';
import { Capsule } from '../components/capsule';
import type { ProfileSettings } from '../components/profile';
import { checkedLater, checkOptions, quaternion, reject, vector } from './checks';
import { createProfile, PROFILE_CHECKS, type ProfileOptions } from './profile-settings';
import { checkCapsule } from './resizing';
import { type CharacterWorld, type State, stateAtRest, stateForCharacter, stateForEntity, stateOf } from './state';

export interface CharacterOptions {
  /** Of the feet. */
  position: ReadonlyVec3;
  rotation?: ReadonlyQuat | undefined;
  /** The default is 0.35 m. */
  radius?: number | undefined;
  /** With both caps. The default is 1.8 m. */
  height?: number | undefined;
  /** From `defineProfile`. */
  profile?: number | undefined;
}

const CHECKS = {
  position: vector,
  rotation: quaternion,
  radius: checkedLater,
  height: checkedLater,
  profile: checkedLater,
};

/** Returns a number that stands for these settings in this world. */
export function defineProfile(world: CharacterWorld, options: ProfileOptions = {}): number {
  const state = stateOf(world);
  return state.setProfile(state.sim.profiles.length, createProfile(options));
}

/** Makes an entity, or a prefab, a character. On one that is a character already, it starts afresh. */
export function addCharacter(world: CharacterWorld, eid: number, options: CharacterOptions): number {
  const state = stateForEntity(world, eid);
  checkOptions('addCharacter', options, CHECKS);
  const { position, rotation, radius = Capsule.radius[1], height = Capsule.height[1], profile = 0 } = options;
  vector('position', position);
  checkCapsule(radius, height);
  checkProfile(state, profile);

  const { components: c } = state;
  state.roster.enrol(eid, () => {
    moveTo(state, eid, position, rotation);
    c.Capsule.radius[eid] = c.Last.radius[eid] = radius;
    c.Capsule.height[eid] = c.Last.height[eid] = height;
    c.MovementMode.profile[eid] = c.Last.profile[eid] = profile;
  });
  return eid;
}

export function setProfile(world: CharacterWorld, eid: number, profile: number): void {
  const state = stateForCharacter(world, eid);
  checkProfile(state, profile);
  state.components.MovementMode.profile[eid] = profile;
}

function checkProfile({ sim }: State, profile: number): void {
  if (!Number.isInteger(profile) || !sim.profiles[profile])
    reject('profile', 'a number that defineProfile returned for this world', profile);
}

/** Moves a character without sweeping. It keeps its velocity, and finds its floor in the next tick. */
export function teleport(world: CharacterWorld, eid: number, position: ReadonlyVec3, rotation?: ReadonlyQuat): void {
  const state = stateForCharacter(world, eid);
  vector('position', position);
  if (rotation !== undefined) quaternion('rotation', rotation);
  moveTo(state, eid, position, rotation);
}

function moveTo(state: State, eid: number, position: ReadonlyVec3, rotation: ReadonlyQuat | undefined): void {
  const { components: c } = state;
  if (state.inMode === eid) state.inMode = 0;
  for (const columns of [c.Position, c.Last, c.RenderPosition]) setRow(columns, eid, position);
  c.Last.placed[eid] = 0;
  if (!rotation) return;
  const unit = new Quat().from(rotation);
  unit.store(c.Rotation, eid);
  unit.store(c.RenderRotation, eid);
}

function setRow(columns: VectorColumns, eid: number, values: ArrayLike<number>): void {
  columns.x[eid] = values[0];
  columns.y[eid] = values[1];
  columns.z[eid] = values[2];
}

/** Changes some of a profile's settings, for every character that has it. Profile 0 is the defaults. */
export function updateProfile(world: CharacterWorld, profile: number, options: ProfileOptions): void {
  const state = stateAtRest(world);
  checkProfile(state, profile);
  checkOptions('updateProfile', options, PROFILE_CHECKS);
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  state.setProfile(profile, createProfile({ ...state.sim.profiles[profile].given, ...Object.fromEntries(given) }));
  state.sim.tick.noteChange();
}

/** Every setting of a profile, with the defaults filled in. */
export function getProfile(world: CharacterWorld, profile = 0): ProfileSettings {
  const state = stateOf(world);
  checkProfile(state, profile);
  const names = Object.keys(PROFILE_CHECKS) as (keyof ProfileSettings)[];
  return structuredClone(
    Object.fromEntries(names.map((name) => [name, state.sim.profiles[profile][name]])),
  ) as unknown as ProfileSettings;
}
