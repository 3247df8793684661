import type { Character } from '../context/mover';

export function proposeNothing(m: Character): void {
  m.velocity.clear();
  m.move.clear();
}

export function stay(): void {}
