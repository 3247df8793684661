// Cuts a character's tick into sub-steps.
import type { Character } from './mover';

/** A remainder shorter than this share of a sub-step is rounding, and joins the sub-step before it. */
const REMAINDER = 1e-6;

/** Sets the length of the sub-step that begins in a round. The last one that is allowed takes all the time left. */
export function chooseSubstep(character: Character, round: number): void {
  const { maxSubstep, maxSubsteps } = character.profile;
  const timeLeft = character.components.TickState.timeLeft[character.id];
  const maySplit = round < maxSubsteps - 1;
  character.maySplit = maySplit;
  character.seconds = maySplit && timeLeft > maxSubstep * (1 + REMAINDER) ? maxSubstep : timeLeft;
}
