import { defining, saved } from './schema';

/** The character's collision shape, without its skin. */
export const Capsule = defining({
  /** Metres. */
  radius: saved('f64', 0.35),
  /** Metres, including both caps. */
  height: saved('f64', 1.8),
});
