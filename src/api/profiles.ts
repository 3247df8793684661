import type { ProfileSettings } from '../../components/profile';
import { checkOptions, copyOptions, reject } from '../options/checks';
import { createProfile, PROFILE_CHECKS, type ProfileOptions } from '../options/profile';
import { type CharacterWorld, type Runtime, runtimeAtRest, runtimeForCharacter, runtimeOf } from '../runtime/runtime';

/** Returns a number that stands for these settings in this world. */
export function defineProfile(world: CharacterWorld, options: ProfileOptions = {}): number {
  const runtime = runtimeOf(world);
  return runtime.setProfile(runtime.sim.profiles.length, createProfile(options));
}

/** Gives a character a profile from `defineProfile`, or with 0 the defaults. */
export function setProfile(world: CharacterWorld, eid: number, profile: number): void {
  const runtime = runtimeForCharacter(world, eid);
  checkProfile(runtime, profile);
  runtime.components.MovementMode.profile[eid] = profile;
  runtime.characterIndex.touch(eid);
}

/** Changes some of a profile's settings, for every character that has it. Profile 0 is the defaults. */
export function updateProfile(world: CharacterWorld, profile: number, options: ProfileOptions): void {
  const runtime = runtimeAtRest(world);
  checkProfile(runtime, profile);
  checkOptions('updateProfile', options, PROFILE_CHECKS);
  const given = copyOptions(options, PROFILE_CHECKS);
  runtime.setProfile(profile, createProfile({ ...runtime.sim.profiles[profile].given, ...given }));
  runtime.sim.tick.wakeAll();
}

/** Every setting of a profile, with the defaults filled in. */
export function getProfile(world: CharacterWorld, profile = 0): ProfileSettings {
  const runtime = runtimeOf(world);
  checkProfile(runtime, profile);
  const names = Object.keys(PROFILE_CHECKS) as (keyof ProfileSettings)[];
  return structuredClone(
    Object.fromEntries(names.map((name) => [name, runtime.sim.profiles[profile][name]])),
  ) as unknown as ProfileSettings;
}

export function checkProfile({ sim }: Runtime, profile: number): void {
  if (!Number.isInteger(profile) || !sim.profiles[profile])
    reject('profile', 'a number that defineProfile returned for this world', profile);
}
