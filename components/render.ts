import { attached, hidden, UNSAVED_VECTOR, unsaved } from './schema';

/** Where to draw the character: `Position`, interpolated between ticks by `updateCharacters`. No system reads this. */
export const RenderPosition = attached(UNSAVED_VECTOR);
/** Which way to draw the character facing: `Rotation`, interpolated between ticks by `updateCharacters`. */
export const RenderRotation = attached({ ...UNSAVED_VECTOR, w: unsaved('f64', 1) });

/** The pose before the last tick, which interpolation starts from. */
export const Previous = hidden({
  ...UNSAVED_VECTOR,
  rotationX: unsaved('f64'),
  rotationY: unsaved('f64'),
  rotationZ: unsaved('f64'),
  rotationW: unsaved('f64', 1),
  grounded: unsaved('u8'),
  /** Metres by which the character is drawn above its position, to hide steps: before the last tick, and after. */
  lagBefore: unsaved('f64'),
  lag: unsaved('f64'),
});

/** How far from its position the character is drawn, to hide a correction. The offset fades. */
export const DrawOffset = hidden(UNSAVED_VECTOR);
