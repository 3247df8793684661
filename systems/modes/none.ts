import type { Mover } from '../context/mover';

export function proposeNothing(m: Mover): void {
  m.velocity.clear();
  m.move.clear();
}

export function stay(): void {}
