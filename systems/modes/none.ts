import type { Mover } from '../motion/mover';

export function proposeNothing(m: Mover): void {
  m.velocity.clear();
  m.move.clear();
}

export function stay(): void {}
