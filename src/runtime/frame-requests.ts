// Makes a frame's input, forces and root motion last for all of its ticks, however many or few those are.

import type { Components } from '../../components';
import { LASTING, Request } from '../../components/pending';
import { divideTurn } from '../../math/angle';
import { Quat } from '../../math/quat';
import { Vec3, type VectorColumns } from '../../math/vec3';
import type { Registry } from '../ecs/registry';
import { request } from './requests';

const v = new Vec3();
const turn = new Quat();

/**
 * Sets aside the requests that were made before a frame's ticks. Root motion is divided among those, and the `spare` share
 * of a tick that the frame goes on for after them. True if `leaveRootMotion` has to follow the ticks.
 */
export function keepFrameRequests(c: Components, { ids, count }: Registry, ticks: number, spare: number): boolean {
  let anyLeft = false;
  for (let i = 0; i < count; i++) {
    const id = ids[i];
    const kept = c.Pending.requests[id] & (LASTING | Request.RootMotion);
    c.Pending.frameRequests[id] = kept;
    if (kept === 0) continue;
    c.Pending.requests[id] &= ~Request.HeldOver;
    // An animation that has stopped uses up its leftover, which would otherwise override the character for ever.
    const leaves =
      spare > 0 && (c.Pending.requests[id] & (Request.RootMotion | Request.Leftover)) === Request.RootMotion;
    if (ticks === 1 && !leaves) continue;
    if ((kept & Request.RootMotion) !== 0) divideRootMotion(c, id, leaves ? ticks + spare : ticks);
    copyRequests(c, id, kept, true);
    if (leaves) c.Pending.frameRequests[id] |= Request.Leftover;
    anyLeft ||= leaves;
  }
  return anyLeft;
}

/** Hands the next frame the root motion of the `spare` share of a tick, so that every tick gets a whole tick's worth. */
export function leaveRootMotion(c: Components, { ids, count }: Registry, spare: number): void {
  for (let i = 0; i < count; i++) {
    const id = ids[i];
    if ((c.Pending.frameRequests[id] & Request.Leftover) === 0 || !request(c, id, Request.RootMotion)) continue;
    c.Pending.requests[id] |= Request.Leftover;
    copyRequests(c, id, Request.RootMotion, false);
    divideRootMotion(c, id, 1 / spare);
  }
}

export function repeatFrameRequests(c: Components, { ids, count }: Registry): void {
  for (let i = 0; i < count; i++) {
    const id = ids[i];
    const kept = c.Pending.frameRequests[id];
    c.Pending.requests[id] |= kept;
    if (kept !== 0) copyRequests(c, id, kept, false);
  }
}

/** Ends a frame that ran no tick. */
export function holdOverRequests({ Pending }: Components, { ids, count }: Registry): void {
  for (let i = 0; i < count; i++)
    if ((Pending.requests[ids[i]] & LASTING) !== 0) Pending.requests[ids[i]] |= Request.HeldOver;
}

function copyRequests(c: Components, id: number, kinds: number, keeping: boolean): void {
  if ((kinds & Request.Input) !== 0) {
    copyRow(c.PendingInput, c.FrameInput, id, keeping);
    copyRow(c.PendingForcedInput, c.FrameForcedInput, id, keeping);
  }
  if ((kinds & Request.Force) !== 0) copyRow(c.PendingForce, c.FrameForce, id, keeping);
  if ((kinds & Request.Velocity) !== 0) copyRow(c.PendingVelocity, c.FrameVelocity, id, keeping);
  if ((kinds & Request.RootMotion) === 0) return;
  // Each tick's turn would bend the motions after it, so those are turned back by as much.
  turn.load(keeping ? c.PendingTurn : c.FrameTurn, id);
  turn.store(keeping ? c.FrameTurn : c.PendingTurn, id);
  v.load(keeping ? c.PendingMotion : c.FrameMotion, id);
  v.store(c.PendingMotion, id);
  turn.invert();
  turn.rotate(v);
  v.store(c.FrameMotion, id);
}

function copyRow(pending: VectorColumns, frame: VectorColumns, id: number, keeping: boolean): void {
  v.load(keeping ? pending : frame, id);
  v.store(keeping ? frame : pending, id);
}

function divideRootMotion({ PendingMotion, PendingTurn }: Components, id: number, ticks: number): void {
  PendingMotion.x[id] /= ticks;
  PendingMotion.y[id] /= ticks;
  PendingMotion.z[id] /= ticks;
  turn.load(PendingTurn, id);
  divideTurn(turn, ticks, v);
  turn.store(PendingTurn, id);
}
