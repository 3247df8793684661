import type { ReadonlyVec3 } from 'gl-matrix';
import { MAX_COORDINATE } from '../../components/limits';
import { NO_GOAL, Request } from '../../components/pending';
import { between, checkOptions, flag, type Optional, vector } from '../options/checks';
import { request, setRow } from '../runtime/requests';
import { type CharacterWorld, runtimeForCharacter } from '../runtime/runtime';

export type PathOptions = Optional<{
  /** Metres to the goal. The character slows down in time, and never passes the goal. */
  stopWithin: number;
  /** Go at the mode's full speed, however short the vector. */
  fullSpeed: boolean;
  /** Take the velocity at once, without accelerating. */
  outright: boolean;
}>;

const PATH_CHECKS = { stopWithin: between(0, MAX_COORDINATE), fullSpeed: flag, outright: flag };

/** Asks for a velocity in the next tick, or in every tick of the next `updateCharacters`, as a path follower does. */
export function requestVelocity(
  world: CharacterWorld,
  eid: number,
  velocity: ReadonlyVec3,
  options?: PathOptions,
): void {
  const { components: c } = runtimeForCharacter(world, eid);
  vector('velocity', velocity);
  if (options !== undefined) checkOptions('requestVelocity', options, PATH_CHECKS);
  request(c, eid, Request.Velocity);
  c.Pending.requests[eid] = (c.Pending.requests[eid] & ~Request.Outright) | (options?.outright ? Request.Outright : 0);
  setRow(c.PendingVelocity, eid, velocity);
  c.PendingPath.distance[eid] = options?.stopWithin ?? NO_GOAL;
  c.PendingPath.fullSpeed[eid] = options?.fullSpeed ? 1 : 0;
}
