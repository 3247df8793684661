// Collects what a game asks of a character for the next tick.

import type { Components } from '../../components';
import { LASTING, Request } from '../../components/pending';
import type { VectorColumns } from '../../math/vec3';

/** Sets a request's bit. True if the bit was clear, so that the request's vectors have to start from zero. */
export function request({ Pending }: Components, id: number, kind: number): boolean {
  // A frame that ran no tick left its input behind. The next frame's replaces it, or two half tilts would make a whole.
  if ((Pending.requests[id] & Request.HeldOver) !== 0 && (kind & LASTING) !== 0)
    Pending.requests[id] &= ~(Request.HeldOver | LASTING);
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

export function setRow(columns: VectorColumns, id: number, values: ArrayLike<number>): void {
  clearRow(columns, id);
  addToRow(columns, id, values);
}
