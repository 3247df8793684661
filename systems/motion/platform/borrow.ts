// Moving colliders take their new poses at the start of a tick, so a character near one makes part of the tick's
// movement early. Off the ground, its sub-steps pay that back.
import { Vec3 } from '../../../math/vec3';
import type { Character } from '../../context/mover';

const borrowed = new Vec3();

export function loadBorrowed({ components: { TickState, BorrowedMove }, id }: Character, out: Vec3): void {
  if (TickState.borrows[id] !== 0) out.load(BorrowedMove, id);
  else out.clear();
}

/** Records a move that has been made early. */
export function borrow(m: Character, move: Vec3): void {
  loadBorrowed(m, borrowed);
  borrowed.add(move);
  borrowed.store(m.components.BorrowedMove, m.id);
  m.components.TickState.borrows[m.id] = 1;
}

/** Takes from the proposed move the sub-step's share of what was borrowed. */
export function repay({ components: { BorrowedMove, TickState }, id, move, seconds }: Character): void {
  const share = seconds / TickState.duration[id];
  move.x -= BorrowedMove.x[id] * share;
  move.y -= BorrowedMove.y[id] * share;
  move.z -= BorrowedMove.z[id] * share;
}
