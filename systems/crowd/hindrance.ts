import type { Character } from '../context/mover';

/** Tells the follower of a goal that a neighbour is in its way. */
export function noteHindrance({ components: { Follower }, id }: Character): void {
  if (Follower.goal[id] !== 0) Follower.hindered[id] = 1;
}
