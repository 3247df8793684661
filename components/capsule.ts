import { defining, saved } from './schema';

export const Capsule = defining({
  radius: saved('f64', 0.35),
  /** Includes both caps. */
  height: saved('f64', 1.8),
});
