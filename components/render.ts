import { attached, hidden, UNSAVED_VECTOR, unsaved } from './schema';

/** Where to draw the character: `updateCharacters` interpolates these between ticks. No system reads them. */
export const RenderPosition = attached(UNSAVED_VECTOR);
export const RenderRotation = attached({ ...UNSAVED_VECTOR, w: unsaved('f64', 1) });

/** The pose before the last tick, which interpolation starts from. */
export const Previous = hidden({
  ...UNSAVED_VECTOR,
  rotationX: unsaved('f64'),
  rotationY: unsaved('f64'),
  rotationZ: unsaved('f64'),
  rotationW: unsaved('f64', 1),
  grounded: unsaved('u8'),
  /** How far up from its position the character is drawn, to hide steps: before the last tick, and after it. */
  lagBefore: unsaved('f64'),
  lag: unsaved('f64'),
});

/** How far from its position the character is drawn, to hide a correction. The offset fades. */
export const DrawOffset = hidden(UNSAVED_VECTOR);
