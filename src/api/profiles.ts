import type { ProfileSettings } from '../../components/profile';
import { checkOptions, reject } from '../options/checks';
import { createProfile, PROFILE_CHECKS, type ProfileOptions } from '../options/profile';
import { type CharacterWorld, type State, stateAtRest, stateForCharacter, stateOf } from '../runtime/runtime';

/** Returns a number that stands for these settings in this world. */
export function defineProfile(world: CharacterWorld, options: ProfileOptions = {}): number {
  const state = stateOf(world);
  return state.setProfile(state.sim.profiles.length, createProfile(options));
}

export function setProfile(world: CharacterWorld, eid: number, profile: number): void {
  const state = stateForCharacter(world, eid);
  checkProfile(state, profile);
  state.components.MovementMode.profile[eid] = profile;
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

export function checkProfile({ sim }: State, profile: number): void {
  if (!Number.isInteger(profile) || !sim.profiles[profile])
    reject('profile', 'a number that defineProfile returned for this world', profile);
}
