// One remote character's poses over time. A sample depends only on the records received, the client's
// delay, the view tick and the platforms' poses.
import { type CharacterWorld, describeShape } from 'bitecs-character';
import { quat, vec3 } from 'gl-matrix';
import type { Body, CharacterRecord } from './wire/record';
import type { ShapeRef, Update } from './wire/update-packet';

export interface Pose {
  readonly position: number[];
  readonly rotation: number[];
}

/** A pose relative to this world's platform `base`. */
export interface Ride extends Pose {
  readonly base: number;
}

export interface Keyframe {
  /** The view tick at which the character has this pose. */
  readonly at: number;
  readonly record: CharacterRecord;
  readonly body: Body;
  readonly ride: Ride | null;
}

/** The present pose of one of this world's platforms, or null if it is gone. */
export type PlatformPoses = (base: number) => Pose | null;

export const createPose = (): Pose => ({ position: [0.5, 0.5, 0.5], rotation: [0.5, 0.5, 0.5, 0.5] });

const start = createPose();
const end = createPose();
const carried = createPose();

/** Gives the ride of each of an update's records. `find` gives this world's entity for one of the authority's shapes. */
export function ridesIn(
  world: CharacterWorld,
  { bases }: Pick<Update, 'bases'>,
  find: (shape: ShapeRef) => number,
): (record: CharacterRecord) => Ride | null {
  const platforms = new Map(bases.map((base) => [base.id, { eid: find(base), pose: base }]));
  return (record) => {
    const platform = platforms.get(record.base);
    const canRide = platform && describeShape(world, platform.eid)?.kinematic;
    return canRide ? rideOn(platform.eid, platform.pose, record) : null;
  };
}

/** Turns a pose in the world into one relative to a platform that was at `platform`. */
function rideOn(base: number, platform: Pose, { position, rotation }: Pose): Ride {
  const ride = { base, ...createPose() };
  const inverse = quat.conjugate(carried.rotation, platform.rotation);
  vec3.transformQuat(ride.position, vec3.subtract(ride.position, position, platform.position), inverse);
  quat.multiply(ride.rotation, inverse, rotation);
  return ride;
}

export class Timeline {
  /** Oldest first, and never empty. */
  private readonly keyframes: Keyframe[];

  constructor(first: Keyframe) {
    this.keyframes = [first];
  }

  get first(): Keyframe {
    return this.keyframes[0];
  }

  get last(): Keyframe {
    return this.keyframes[this.keyframes.length - 1];
  }

  /** `now` is the view tick at which the keyframe is due to arrive. */
  add(keyframe: Keyframe, now: number): void {
    const { keyframes, last } = this;
    // The character has been standing at its last keyframe, and must set off from there now and not in the past.
    if (last.at < now) keyframes.push({ ...last, at: now });
    // A character that came back into range may have been given a much shorter lag.
    while (keyframes.length > 1 && this.last.at >= keyframe.at) keyframes.pop();
    keyframes.push(keyframe);
  }

  /** Drops the keyframes that no view tick from `tick` on needs. */
  forgetBefore(tick: number): void {
    const { keyframes } = this;
    while (keyframes.length > 1 && keyframes[1].at <= tick) keyframes.shift();
  }

  /** Writes the pose and the velocity at a view tick, and returns the keyframe that was last passed. */
  sample(tick: number, platforms: PlatformPoses, pose: Pose, velocity: number[]): Keyframe {
    const { keyframes } = this;
    let index = 0;
    while (index + 1 < keyframes.length && keyframes[index + 1].at <= tick) index++;
    const from = keyframes[index];
    const to = keyframes[Math.min(index + 1, keyframes.length - 1)];
    const blends = tick > from.at && to.at > from.at && to.record.teleports === from.record.teleports;
    const share = blends ? (tick - from.at) / (to.at - from.at) : 0;
    blend(pose, carry(start, from, platforms), carry(end, to, platforms), share);
    vec3.lerp(velocity, from.record.velocity, to.record.velocity, share);
    return from;
  }
}

/** The keyframe's pose, taken along with its platform to the present. */
function carry(out: Pose, { record, ride }: Keyframe, platforms: PlatformPoses): Pose {
  const platform = ride && platforms(ride.base);
  if (!platform) return record;
  vec3.transformQuat(carried.position, ride.position, platform.rotation);
  vec3.add(carried.position, carried.position, platform.position);
  quat.multiply(carried.rotation, platform.rotation, ride.rotation);
  return blend(out, record, carried, record.grip);
}

function blend(out: Pose, from: Pose, to: Pose, share: number): Pose {
  vec3.lerp(out.position, from.position, to.position, share);
  quat.slerp(out.rotation, from.rotation, to.rotation, share);
  return out;
}
