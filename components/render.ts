import { type Schema, VECTOR } from './columns';
import { Rotation } from './rotation';

/** Where to draw the character: `updateCharacters` interpolates these between ticks. No system reads them. */
export const RenderPosition = VECTOR;
export const RenderRotation = Rotation;

/** The pose before the last tick, which interpolation starts from. Not visible to games. */
export const Previous = {
  ...VECTOR,
  rotationX: ['f64'],
  rotationY: ['f64'],
  rotationZ: ['f64'],
  rotationW: ['f64', 1],
  grounded: ['u8'],
  /** How far up from its position the character is drawn, to hide steps: before the last tick, and after it. */
  lagBefore: ['f64'],
  lag: ['f64'],
} as const satisfies Schema;

/** How far from its position the character is drawn, to hide a correction. It fades. Not visible to games. */
export const DrawOffset = VECTOR;
