import { quat, type ReadonlyQuat, type ReadonlyVec3, vec3 } from 'gl-matrix';
import { toQuat, toVec3 } from './shapes';
import type { RapierBody } from './types';

/** Radians a second. A body that rattles more slowly falls asleep by itself. */
const MIN_RATTLE_SPIN = 0.01;
/** Metres a second, across the load. A body that is slower stays where it is. */
const MIN_CREEP_SPEED = 0.005;
/** The share of its spin by which a body turns in a step, if the spin was gained evenly from rest. */
const MIN_TURN_SHARE = 0.5;
/** Metres, and more than a body rattles by. One that comes this far back against an eased load needs the whole load. */
const MAX_REBOUND = 0.01;

/**
 * Eases a steady load off a body that creeps under it. Rapier spreads a force over its sub-steps, but an impulse falls
 * on the first, which sets a slender body rattling along the ground. A force is no cure: it stays on the body after the
 * step, where a game's `resetForces` and snapshots would meet it.
 */
export class Easing {
  private share = 1;
  private isNeeded = false;
  private rotation: ReadonlyQuat | undefined;
  /** How far along the load its point was when the body last had the whole load. */
  private depth = 0;

  /** The share of the load to apply in this tick. `seconds` have passed since the last. */
  next(body: RapierBody, point: ReadonlyVec3, impulse: ReadonlyVec3, seconds: number): number {
    const direction = vec3.normalize([0, 0, 0], impulse);
    const depth = vec3.dot(point, direction);
    if (this.share === 1) this.depth = depth;
    this.isNeeded ||= depth < this.depth - MAX_REBOUND;
    if (this.isNeeded) return 1;
    if (this.rotation && creeps(body, direction) && rattles(body, this.rotation, seconds)) this.share /= 2;
    this.rotation = toQuat(body.rotation());
    return this.share;
  }
}

function creeps(body: RapierBody, direction: ReadonlyVec3): boolean {
  return vec3.length(vec3.cross([0, 0, 0], toVec3(body.linvel()), direction)) > MIN_CREEP_SPEED;
}

/** Whether a body has a spin that it has not turned by since it had the rotation `before`. */
function rattles(body: RapierBody, before: ReadonlyQuat, seconds: number): boolean {
  const spin = toVec3(body.angvel());
  const rate = vec3.length(spin);
  const [x, y, z] = quat.multiply([0, 0, 0, 1], toQuat(body.rotation()), quat.conjugate([0, 0, 0, 1], before));
  return rate > MIN_RATTLE_SPIN && 2 * vec3.dot([x, y, z], spin) < MIN_TURN_SHARE * rate * rate * seconds;
}
