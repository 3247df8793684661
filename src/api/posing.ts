// Shows characters somewhere else for a moment, so that a server can judge a shot as a client saw it.

import type { ReadonlyVec3 } from 'gl-matrix';
import { checkCapsule } from '../options/capsule';
import { callable, checkedLater, checkOptions, reject, vector } from '../options/checks';
import { type CharacterWorld, type Runtime, runtimeForCharacter, runtimeOf } from '../runtime/runtime';

export interface CharacterPose {
  eid: number;
  /** Where the feet are. */
  position: ReadonlyVec3;
  radius: number;
  height: number;
}

const CHECKS = { eid: checkedLater, position: checkedLater, radius: checkedLater, height: checkedLater };

/**
 * Calls `run` with some characters' `Position` and `Capsule` replaced, puts them back, and returns `run`'s result.
 * A character that `run` teleports or resizes stays so. The world cannot be stepped, saved or loaded meanwhile.
 */
export function withPoses<T>(world: CharacterWorld, poses: readonly CharacterPose[], run: () => T): T {
  const runtime = runtimeOf(world);
  if (!Array.isArray(poses)) reject('poses', 'an array', poses);
  for (const pose of poses) checkPose(world, pose);
  callable('run', run);
  const { posing } = runtime;
  const undo = poses.map((pose) => impose(runtime, pose));
  runtime.posing = true;
  try {
    return run();
  } finally {
    runtime.posing = posing;
    for (const restore of undo.reverse()) restore();
  }
}

function checkPose(world: CharacterWorld, pose: CharacterPose): void {
  checkOptions('A pose', pose, CHECKS);
  runtimeForCharacter(world, pose.eid);
  vector('position', pose.position);
  checkCapsule(pose.radius, pose.height);
}

/** Writes a pose into the columns, and returns a function that restores them. */
function impose({ components, characterIndex }: Runtime, { eid, position, radius, height }: CharacterPose): () => void {
  const { Position, Capsule, Last } = components;
  const restorePlace = replace([Position.x, Position.y, Position.z], eid, Array.from(position));
  // A position that differs from `Last` counts as a teleport, and a pose is none.
  const restoreLast = replace([Last.x, Last.y, Last.z], eid, Array.from(position));
  const restoreSize = replace([Capsule.radius, Capsule.height], eid, [radius, height]);
  characterIndex.touch(eid);
  return () => {
    restorePlace();
    restoreLast();
    restoreSize();
    characterIndex.touch(eid);
  };
}

/** Writes a row, and returns a function that puts the old one back unless the row has been written since. */
function replace(columns: Float64Array[], eid: number, values: number[]): () => void {
  const former = columns.map((column) => column[eid]);
  const write = (row: number[]): void => {
    for (let i = 0; i < columns.length; i++) columns[i][eid] = row[i];
  };
  write(values);
  return () => {
    if (columns.every((column, i) => column[eid] === values[i])) write(former);
  };
}
