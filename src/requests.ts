// Collects what a game asks of a character for the next tick, and makes some of it last for a whole frame.
import { Vec3, type VectorColumns } from '../collision/vec3';
import type { Components } from '../components';
import { LASTING, Request } from '../components/pending';
import type { Roster } from './roster';

const v = new Vec3();

/** Sets a request's bit. True if it is new, so that its vectors have to start from zero. */
export function request({ Pending }: Components, id: number, kind: number): boolean {
  // A frame that ran no tick left its input behind. The next frame's replaces it, or two half tilts would make a whole.
  if ((Pending.requests[id] & Request.Carried) !== 0 && (kind & LASTING) !== 0)
    Pending.requests[id] &= ~(Request.Carried | LASTING);
  const isNew = (Pending.requests[id] & kind) === 0;
  Pending.requests[id] |= kind;
  return isNew;
}

export function clearRow(columns: VectorColumns, id: number): void {
  columns.x[id] = columns.y[id] = columns.z[id] = 0;
}

export function addToRow(columns: VectorColumns, id: number, values: ArrayLike<number>): void {
  columns.x[id] += values[0];
  columns.y[id] += values[1];
  columns.z[id] += values[2];
}

function copyRow(from: VectorColumns, to: VectorColumns, id: number): void {
  v.load(from, id);
  v.store(to, id);
}

/** Sets aside the input and the forces that were added before a frame's ticks. */
export function keepFrameRequests(c: Components, { ids, count }: Roster): void {
  for (let i = 0; i < count; i++) {
    const id = ids[i];
    c.Pending.frameRequests[id] = c.Pending.requests[id] & LASTING;
    if (c.Pending.frameRequests[id] === 0) continue;
    c.Pending.requests[id] &= ~Request.Carried;
    copyRow(c.PendingInput, c.FrameInput, id);
    copyRow(c.PendingForcedInput, c.FrameForcedInput, id);
    copyRow(c.PendingForce, c.FrameForce, id);
  }
}

export function repeatFrameRequests(c: Components, { ids, count }: Roster): void {
  for (let i = 0; i < count; i++) {
    const id = ids[i];
    if (c.Pending.frameRequests[id] === 0) continue;
    c.Pending.requests[id] |= c.Pending.frameRequests[id];
    copyRow(c.FrameInput, c.PendingInput, id);
    copyRow(c.FrameForcedInput, c.PendingForcedInput, id);
    copyRow(c.FrameForce, c.PendingForce, id);
  }
}

/** Ends a frame that ran no tick. */
export function carryRequests({ Pending }: Components, { ids, count }: Roster): void {
  for (let i = 0; i < count; i++)
    if ((Pending.requests[ids[i]] & LASTING) !== 0) Pending.requests[ids[i]] |= Request.Carried;
}
