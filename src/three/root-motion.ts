// Takes the travel out of an animation clip, and gives it to a character.

import { addRootMotion, type CharacterWorld } from 'bitecs-character';
import {
  type AnimationClip,
  type KeyframeTrack,
  Matrix4,
  type Object3D,
  PropertyBinding,
  Quaternion,
  Vector3,
} from 'three';
import { checkOptions, flag } from '../options/checks';

export interface RootMotionOptions {
  /** Take the bone's rise and fall too, as for a climb. Without this they stay in the clip. */
  vertical?: boolean | undefined;
  /** Take the bone's turn about Y too. */
  turn?: boolean | undefined;
}

export interface RootMotion {
  /** A copy of the clip that plays on the spot. */
  readonly clip: AnimationClip;
  /** Gives a character the motion between two times in the clip. Times past the clip's end loop. */
  move(world: CharacterWorld, eid: number, from: number, to: number): void;
}

/** Where the clip has taken the character, from where the clip began. */
interface Travel {
  readonly offset: Vector3;
  readonly turn: Quaternion;
}

/** More loops than this in one call come from a wrong time, and would stall the frame. */
const MAX_LOOPS = 1000;

/** `model` is the object that stands at the character's feet, facing +Z, and `boneName` names the bone in it that travels. */
export function takeRootMotion(
  model: Object3D,
  clip: AnimationClip,
  boneName: string,
  options: RootMotionOptions = {},
): RootMotion {
  checkOptions('takeRootMotion', options, { vertical: flag, turn: flag });
  if (!model?.isObject3D) throw new TypeError('model must be a three.js Object3D. For a glTF, give its scene.');
  if (!(clip?.duration > 0)) throw new RangeError('clip must be an AnimationClip that lasts some time.');
  const path = new RootPath(model, clip, boneName, options);
  const inPlace = clip.clone();
  path.removeFrom(findTrack(inPlace, boneName, 'position'), findTrack(inPlace, boneName, 'quaternion'));
  const { duration } = clip;
  return {
    clip: inPlace,
    move(world, eid, from, to) {
      if (!(from >= 0 && to >= from && to - from <= MAX_LOOPS * duration))
        throw new RangeError(
          `from and to must be times in order, at most ${MAX_LOOPS} loops apart, but they are ${from} and ${to}.`,
        );
      const start = from % duration;
      const end = start + (to - from);
      for (let loop = 0; loop === 0 || loop * duration < end; loop++) {
        const before = path.travelAt(loop === 0 ? start : 0);
        const after = path.travelAt(Math.min(end - loop * duration, duration));
        const back = before.turn.invert();
        const step = after.offset.sub(before.offset).applyQuaternion(back);
        addRootMotion(world, eid, step.toArray(), after.turn.premultiply(back).toArray());
      }
    },
  };
}

/** The root bone's path, in metres along the character's axes. */
class RootPath {
  private readonly positions: KeyframeTrack;
  private readonly rotations: KeyframeTrack | undefined;
  /** From the space of the bone's parent to the character's, and the rotation in that. */
  private readonly toCharacter = new Matrix4();
  private readonly tilt = new Quaternion();

  constructor(
    model: Object3D,
    clip: AnimationClip,
    boneName: string,
    private readonly options: RootMotionOptions,
  ) {
    const parent = model.getObjectByName(boneName)?.parent;
    const positions = findTrack(clip, boneName, 'position');
    if (!parent || model.name === boneName)
      throw new RangeError(`The model has no bone named "${boneName}" within it.`);
    if (!positions) throw new RangeError(`The clip has no position track for "${boneName}".`);
    this.positions = positions;
    this.rotations = options.turn ? findTrack(clip, boneName, 'quaternion') : undefined;
    parent.updateWorldMatrix(true, false);
    const scale = new Matrix4().scale(model.getWorldScale(new Vector3()));
    this.toCharacter.copy(model.matrixWorld).invert().premultiply(scale).multiply(parent.matrixWorld);
    this.toCharacter.decompose(new Vector3(), this.tilt, new Vector3());
  }

  travelAt(time: number): Travel {
    const turn = this.turnAt(time);
    const offset = this.positionAt(time).sub(this.positionAt(0).applyQuaternion(turn));
    if (!this.options.vertical) offset.y = 0;
    return { offset, turn };
  }

  /** Rewrites copies of the bone's tracks, so that the bone's pose is relative to the travelling character. */
  removeFrom(positions: KeyframeTrack | undefined, rotations: KeyframeTrack | undefined): void {
    const toParent = this.toCharacter.clone().invert();
    positions?.times.forEach((time, key) => {
      const { offset, turn } = this.travelAt(time);
      this.positionAt(time)
        .sub(offset)
        .applyQuaternion(turn.invert())
        .applyMatrix4(toParent)
        .toArray(positions.values, 3 * key);
    });
    if (!this.rotations) return;
    rotations?.times.forEach((time, key) => {
      const back = this.tilt.clone().invert().multiply(this.turnAt(time).invert()).multiply(this.tilt);
      back.multiply(new Quaternion().fromArray(rotations.values, 4 * key)).toArray(rotations.values, 4 * key);
    });
  }

  private positionAt(time: number): Vector3 {
    return new Vector3().fromArray(sample(this.positions, time)).applyMatrix4(this.toCharacter);
  }

  /** The twist about Y since the clip began. */
  private turnAt(time: number): Quaternion {
    const { rotations, tilt } = this;
    if (!rotations) return new Quaternion();
    const [first, now] = [0, time].map((at) =>
      new Quaternion().fromArray(sample(rotations, at)).normalize().premultiply(tilt),
    );
    const { y, w } = now.multiply(first.invert());
    return new Quaternion(0, y, 0, w).normalize();
  }
}

function findTrack(
  clip: AnimationClip,
  boneName: string,
  property: 'position' | 'quaternion',
): KeyframeTrack | undefined {
  const track = clip.tracks.find(({ name }) => {
    const { nodeName, objectName, objectIndex, propertyName } = PropertyBinding.parseTrackName(name);
    return (objectName === 'bones' ? objectIndex : nodeName) === boneName && propertyName === property;
  });
  if (track && track.getValueSize() !== (property === 'position' ? 3 : 4))
    throw new RangeError(`The track "${track.name}" is a cubic spline. Export the clip with sampled keys.`);
  return track;
}

/** Blends two keys linearly. three.js's own slerp uses `Math.sin`, on which engines disagree. */
function sample(track: KeyframeTrack, time: number): number[] {
  const { times, values } = track;
  const size = track.getValueSize();
  const later = times.findIndex((keyTime) => keyTime > time);
  const next = later < 0 ? times.length - 1 : later;
  const last = later > 0 ? later - 1 : next;
  const share = next === last ? 0 : (time - times[last]) / (times[next] - times[last]);
  const [from, to] = [last, next].map((key) => Array.from(values.slice(key * size, (key + 1) * size)));
  // A quaternion and its negative are the same rotation.
  const sign = size === 4 && from.reduce((dot, value, i) => dot + value * to[i], 0) < 0 ? -1 : 1;
  return from.map((value, i) => value + (sign * to[i] - value) * share);
}
