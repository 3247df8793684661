// Input that lasts for one tick, or for one frame of `updateCharacters`.
import type { ReadonlyVec3 } from 'gl-matrix';
import type { Components } from '../../components';
import { MAX_COORDINATE } from '../../components/limits';
import { Request } from '../../components/pending';
import { Angle } from '../../math/angle';
import { Quat } from '../../math/quat';
import { Vec3 } from '../../math/vec3';
import { between, checkOptions, flag, vector } from '../options/checks';
import { clearRow, request } from '../runtime/requests';
import { type CharacterWorld, runtimeForCharacter } from '../runtime/runtime';

export interface MovementInputOptions {
  /** The direction is relative to the control rotation: +Z is ahead, and +X is to the left. */
  relative?: boolean | undefined;
  /** The input counts even while `Input.ignored` is set. */
  forced?: boolean | undefined;
}

const CHECKS = { relative: flag, forced: flag };
const finite = between(-MAX_COORDINATE, MAX_COORDINATE);
const yaw = new Angle();
const input = new Vec3();
const frame = new Quat();

/** Adds to the input of the next tick, or of every tick in the next `updateCharacters`. */
export function addMovementInput(
  world: CharacterWorld,
  eid: number,
  direction: ReadonlyVec3,
  scale = 1,
  options?: MovementInputOptions,
): void {
  const { components: c } = runtimeForCharacter(world, eid);
  vector('direction', direction);
  finite('scale', scale);
  if (options !== undefined) checkOptions('addMovementInput', options, CHECKS);

  input.from(direction);
  if (options?.relative) turnByControl(c, eid);
  if (request(c, eid, Request.Input)) {
    clearRow(c.PendingInput, eid);
    clearRow(c.PendingForcedInput, eid);
  }
  const sum = options?.forced ? c.PendingForcedInput : c.PendingInput;
  sum.x[eid] += input.x * scale;
  sum.y[eid] += input.y * scale;
  sum.z[eid] += input.z * scale;
}

/** Turns `input` by the control rotation. Only the yaw counts, so that looking at the ground does not slow a walker. */
function turnByControl({ Input, UpFrame }: Components, eid: number): void {
  yaw.radians = Number.isFinite(Input.yaw[eid]) ? Input.yaw[eid] : 0;
  yaw.resolve();
  const { x, z } = input;
  input.x = x * yaw.cos + z * yaw.sin;
  input.z = z * yaw.cos - x * yaw.sin;
  frame.load(UpFrame, eid);
  frame.normalize();
  frame.rotate(input);
}

/** Returns the sum of the held and the pending input, whatever `Input.ignored` says, and clears the pending part. */
export function takeMovementInput(world: CharacterWorld, eid: number): [number, number, number] {
  const { Input, Pending, PendingInput, PendingForcedInput } = runtimeForCharacter(world, eid).components;
  const sum = new Vec3();
  sum.load(Input, eid);
  for (const columns of (Pending.requests[eid] & Request.Input) !== 0 ? [PendingInput, PendingForcedInput] : []) {
    input.load(columns, eid);
    sum.add(input);
  }
  Pending.requests[eid] &= ~Request.Input;
  return sum.toArray();
}

/** Adds radians to the control rotation, `Input.yaw`, `Input.pitch` and `Input.roll`. */
export function addLookInput(world: CharacterWorld, eid: number, yawBy: number, pitchBy = 0, rollBy = 0): void {
  const { Input } = runtimeForCharacter(world, eid).components;
  finite('yaw', yawBy);
  finite('pitch', pitchBy);
  finite('roll', rollBy);
  Input.yaw[eid] = (Input.yaw[eid] || 0) + yawBy;
  Input.pitch[eid] = (Input.pitch[eid] || 0) + pitchBy;
  Input.roll[eid] = (Input.roll[eid] || 0) + rollBy;
}
