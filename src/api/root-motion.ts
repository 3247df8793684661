// Steers a character for one tick or frame other than by input: by a path follower's velocity, or an animation's motion.

import type { ReadonlyQuat, ReadonlyVec3 } from 'gl-matrix';
import { MAX_COORDINATE } from '../../components/limits';
import { NO_GOAL, Request } from '../../components/pending';
import { Quat } from '../../math/quat';
import { Vec3 } from '../../math/vec3';
import { between, checkOptions, flag, type Optional, quaternion, vector } from '../options/checks';
import { clearRow, request, setRow } from '../runtime/requests';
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

const motion = new Vec3();
const turned = new Quat();
const turn = new Quat();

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
