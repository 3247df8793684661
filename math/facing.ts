import { Angle } from './angle';
import type { Quat } from './quat';

/** Below this, the cosine of the pitch is rounding: the character looks straight up or down, and roll is yaw. */
const GIMBAL_LOCK = 1e-7;

/** A quaternion whose squared length is this near to 1 needs no scaling. */
const UNIT = 1e-14;

/** A rotation as yaw about Y, then pitch about X, then roll about Z. Each holds half its angle, as quaternions do. */
export class Facing {
  readonly yaw = new Angle();
  readonly pitch = new Angle();
  readonly roll = new Angle();

  /** Reads a quaternion of any length. A zero or non-finite quaternion reads as no rotation. */
  load({ x, y, z, w }: Quat): void {
    const { yaw, pitch, roll } = this;
    const size = x * x + y * y + z * z + w * w;
    pitch.clear();
    roll.clear();
    if (!(size > 0 && size * size < Infinity)) {
      yaw.clear();
    } else if (x === 0 && z === 0) {
      yaw.cos = w;
      yaw.sin = y;
      if (Math.abs(size - 1) > UNIT) yaw.normalize();
    } else {
      yaw.cos = w * w + z * z - x * x - y * y;
      yaw.sin = 2 * (x * z + w * y);
      pitch.cos = Math.sqrt(yaw.cos * yaw.cos + yaw.sin * yaw.sin);
      pitch.sin = 2 * (w * x - y * z);
      if (pitch.cos > GIMBAL_LOCK * size) {
        roll.cos = w * w + y * y - x * x - z * z;
        roll.sin = 2 * (x * y + w * z);
      } else {
        yaw.cos = w * w + x * x - y * y - z * z;
        yaw.sin = 2 * (w * y - x * z);
      }
      yaw.halve();
      pitch.halve();
      roll.halve();
    }
  }

  store(q: Quat): void {
    const { yaw, pitch, roll } = this;
    const x = yaw.cos * pitch.sin;
    const y = yaw.sin * pitch.cos;
    const z = -yaw.sin * pitch.sin;
    const w = yaw.cos * pitch.cos;
    // Adding zero turns -0 into 0.
    q.x = x * roll.cos + y * roll.sin + 0;
    q.y = y * roll.cos - x * roll.sin + 0;
    q.z = z * roll.cos + w * roll.sin + 0;
    q.w = w * roll.cos - z * roll.sin + 0;
  }
}
