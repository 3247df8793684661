// What a character can know of the others in a tick: a copy of each, taken before any has made its own move.
import type { Vec3 } from '../../math/vec3';

// A row. Every vector is in the world's axes.
export const CENTRE = 0;
/** Half the size of the box that holds the capsule wherever it can get to in this tick. */
export const EXTENT = 3;
export const RADIUS = 6;
/** From the centre to each sphere's. */
export const HALF_AXIS = 7;
export const VELOCITY = 8;
/** The velocity that its input or its path asks for. */
export const INTENT = 11;
/** Its `Crowding.veer`. */
export const LANE_BIAS = 14;
export const TRAITS = 15;
export const UP = 16;
export const SNAPSHOT_STRIDE = 19;

export enum Trait {
  /** It has an `UP`. */
  Turned = 1,
  /** Nothing moves it. */
  Fixed = 2,
  /** It steers round others. */
  Avoids = 4,
  /** No base carries it. */
  Airborne = 8,
  Asleep = 16,
}

export function readUp(rows: Float64Array, at: number, out: Vec3): void {
  if ((rows[at + TRAITS] & Trait.Turned) !== 0) {
    out.read(rows, at + UP);
  } else {
    out.x = out.z = 0;
    out.y = 1;
  }
}

/** Metres a second at which overlapping characters come apart. Every row's extent allows for it. */
export const SEPARATION_SPEED = 3;
