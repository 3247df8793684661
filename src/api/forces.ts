import type { ReadonlyVec3 } from 'gl-matrix';
import { Request } from '../../components/pending';
import { checkOptions, flag, vector } from '../options/checks';
import { addToRow, clearRow, request, setRow } from '../runtime/requests';
import { type CharacterWorld, runtimeForCharacter } from '../runtime/runtime';

export interface LaunchOptions {
  /** Replace the horizontal velocity, instead of adding to it. */
  replaceHorizontal?: boolean | undefined;
  /** Replace the vertical velocity, instead of adding to it. */
  replaceVertical?: boolean | undefined;
}

const LAUNCH_CHECKS = { replaceHorizontal: flag, replaceVertical: flag };

/** Adds an impulse, in newton-seconds, which the next tick applies once. */
export function addImpulse(world: CharacterWorld, eid: number, impulse: ReadonlyVec3): void {
  const { components } = runtimeForCharacter(world, eid);
  vector('impulse', impulse);
  if (request(components, eid, Request.Impulse)) clearRow(components.PendingImpulse, eid);
  addToRow(components.PendingImpulse, eid, impulse);
}

/** Adds a force, in newtons, for the next tick or for every tick of the next `updateCharacters`. */
export function addForce(world: CharacterWorld, eid: number, force: ReadonlyVec3): void {
  const { components } = runtimeForCharacter(world, eid);
  vector('force', force);
  if (request(components, eid, Request.Force)) clearRow(components.PendingForce, eid);
  addToRow(components.PendingForce, eid, force);
}

/** Throws a character into the air in the next tick, after any forces. Of several launches, the last counts. */
export function launch(world: CharacterWorld, eid: number, velocity: ReadonlyVec3, options: LaunchOptions = {}): void {
  const { components } = runtimeForCharacter(world, eid);
  vector('velocity', velocity);
  checkOptions('launch', options, LAUNCH_CHECKS);
  components.Pending.requests[eid] &= ~(Request.ReplaceHorizontal | Request.ReplaceVertical);
  const replaces =
    (options.replaceHorizontal ? Request.ReplaceHorizontal : 0) |
    (options.replaceVertical ? Request.ReplaceVertical : 0);
  request(components, eid, Request.Launch | replaces);
  setRow(components.PendingLaunch, eid, velocity);
}

/** Gives a character its own gravity, as an acceleration in any direction. `null` restores the profile's gravity. */
export function setGravity(world: CharacterWorld, eid: number, acceleration: ReadonlyVec3 | null): void {
  const { Gravity } = runtimeForCharacter(world, eid).components;
  if (acceleration !== null) vector('acceleration', acceleration);
  Gravity.custom[eid] = acceleration ? 1 : 0;
  setRow(Gravity, eid, acceleration ?? [0, 0, 0]);
}
