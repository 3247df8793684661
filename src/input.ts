// Input that lasts for one tick, or for one frame of `updateCharacters`.
import type { ReadonlyVec3 } from 'gl-matrix';
import type { Components } from '../components';
import { MAX_COORDINATE } from '../components/limits';
import { Angle } from '../systems/angle';
import { clearPending } from '../systems/input';
import { between, checkOptions, flag, vector } from './checks';
import type { Roster } from './roster';
import { type CharacterWorld, stateForCharacter } from './state';

export interface MovementInputOptions {
  /** The direction is relative to the control rotation: +Z is ahead, and +X is to the left. */
  relative?: boolean | undefined;
  /** It counts even while `Input.ignored` is set. */
  forced?: boolean | undefined;
}

type PendingColumns = Components['Pending'];

// Values of `Pending.any`.
const NEW = 1;
/** From a frame that ran no tick. The next frame's input replaces it, or two half tilts would make a whole one. */
const CARRIED = 2;

const CHECKS = { relative: flag, forced: flag };
const finite = between(-MAX_COORDINATE, MAX_COORDINATE);
const yaw = new Angle();

/** Adds to the input of the next tick, or of every tick in the next `updateCharacters`. */
export function addMovementInput(
  world: CharacterWorld,
  eid: number,
  direction: ReadonlyVec3,
  scale = 1,
  options?: MovementInputOptions,
): void {
  const { Pending, Input } = stateForCharacter(world, eid).components;
  vector('direction', direction);
  finite('scale', scale);
  if (options !== undefined) checkOptions('addMovementInput', options, CHECKS);

  // Only yaw turns it, so that looking at the ground does not slow a walker.
  yaw.radians = options?.relative && Number.isFinite(Input.yaw[eid]) ? Input.yaw[eid] : 0;
  yaw.resolve();
  if (Pending.any[eid] === CARRIED) clearPending(Pending, eid);
  Pending.any[eid] = NEW;
  const forced = options?.forced;
  (forced ? Pending.forcedX : Pending.x)[eid] += (direction[0] * yaw.cos + direction[2] * yaw.sin) * scale;
  (forced ? Pending.forcedY : Pending.y)[eid] += direction[1] * scale;
  (forced ? Pending.forcedZ : Pending.z)[eid] += (direction[2] * yaw.cos - direction[0] * yaw.sin) * scale;
}

/** Adds radians to the control rotation, `Input.yaw`, `Input.pitch` and `Input.roll`. */
export function addLookInput(world: CharacterWorld, eid: number, yawBy: number, pitchBy = 0, rollBy = 0): void {
  const { Input } = stateForCharacter(world, eid).components;
  finite('yaw', yawBy);
  finite('pitch', pitchBy);
  finite('roll', rollBy);
  Input.yaw[eid] = (Input.yaw[eid] || 0) + yawBy;
  Input.pitch[eid] = (Input.pitch[eid] || 0) + pitchBy;
  Input.roll[eid] = (Input.roll[eid] || 0) + rollBy;
}

/** Sets aside the input that was added before a frame's ticks. */
export function keepFrameInput({ Pending, FramePending }: Components, { ids, count }: Roster): void {
  for (let i = 0; i < count; i++) {
    const id = ids[i];
    FramePending.any[id] = 0;
    if (Pending.any[id] !== 0) copyPending(Pending, FramePending, id);
  }
}

export function repeatFrameInput({ Pending, FramePending }: Components, { ids, count }: Roster): void {
  for (let i = 0; i < count; i++) if (FramePending.any[ids[i]] !== 0) copyPending(FramePending, Pending, ids[i]);
}

/** Ends a frame that ran no tick. */
export function carryInput({ Pending }: Components, { ids, count }: Roster): void {
  for (let i = 0; i < count; i++) if (Pending.any[ids[i]] !== 0) Pending.any[ids[i]] = CARRIED;
}

function copyPending(from: PendingColumns, to: PendingColumns, id: number): void {
  from.any[id] = to.any[id] = NEW;
  to.x[id] = from.x[id];
  to.y[id] = from.y[id];
  to.z[id] = from.z[id];
  to.forcedX[id] = from.forcedX[id];
  to.forcedY[id] = from.forcedY[id];
  to.forcedZ[id] = from.forcedZ[id];
}
