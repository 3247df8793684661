// Kinematic colliders and volumes: their number, and then each one's id, pose and target.
import type { Pose } from '../../../collision/level';
import { MAX_COORDINATE } from '../../../components/limits';
import type { Reader } from '../bytes';
import { corrupt } from '../errors';
import type { Section } from './section';

/** How far from 1 rounding may have taken the squared length of a rotation, with much to spare. */
const UNIT_ROUNDING = 1e-6;

export const POSES: Section = {
  tag: 4,

  write(out, { movables }) {
    out.u32(movables.length);
    for (const { id, pose, target } of movables) {
      out.u32(id);
      for (const { position, rotation } of [pose, target])
        for (const value of [...position.toArray(), ...rotation.toArray()]) out.f64(value);
    }
    return movables.length > 0;
  },

  read(input, { poses }) {
    for (let left = input.u32(); left > 0; left--)
      poses.push({ id: input.u32(), pose: readPose(input), target: readPose(input) });
  },
};

function readPose(input: Reader): number[] {
  const pose = Array.from({ length: 7 }, () => input.f64());
  const size = pose.slice(3).reduce((sum, value) => sum + value * value, 0);
  if (!pose.every((value) => Math.abs(value) <= MAX_COORDINATE) || !(Math.abs(size - 1) < UNIT_ROUNDING))
    corrupt('a pose is impossible');
  return pose;
}

export function restorePose({ position, rotation }: Pose, [x, y, z, qx, qy, qz, qw]: number[]): void {
  Object.assign(position, { x, y, z });
  // Normalising the rotation again could change its last bits.
  Object.assign(rotation, { x: qx, y: qy, z: qz, w: qw });
}
