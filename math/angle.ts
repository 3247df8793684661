// Engines disagree in the last bit of Math.sin and Math.cos, so the simulation has its own, from arithmetic alone.
import { DOUBLE_ZERO } from './double-zero';
import type { Quat } from './quat';
import type { Vec3 } from './vec3';

const QUARTER_TURN = Math.PI / 2;
export const RADIANS_PER_DEGREE = Math.PI / 180;

/** Taylor terms. Within an eighth of a turn, the next one is below 1e-16. */
const TERMS = 8;

/** Below this, four terms of the arc tangent's series are within 1e-7. */
const SMALL_TANGENT = 0.2;

/** An angle as a point on the unit circle. */
export class Angle {
  /** The input of `resolve`, and the result of `measure`. A field, so that V8 never boxes the number. */
  radians = DOUBLE_ZERO;
  cos = DOUBLE_ZERO;
  sin = DOUBLE_ZERO;

  constructor() {
    this.clear();
  }

  /** Sets `cos` and `sin` from `radians`. */
  resolve(): void {
    const quarters = Math.round(this.radians / QUARTER_TURN);
    // The clamp only matters for angles so large that they have no digits left below a turn.
    const x = Math.min(Math.max(this.radians - quarters * QUARTER_TURN, -1), 1);
    let sin = 1;
    let cos = 1;
    for (let n = 2 * TERMS; n > 0; n -= 2) {
      sin = 1 - (sin * x * x) / (n * (n + 1));
      cos = 1 - (cos * x * x) / (n * (n - 1));
    }
    sin *= x;
    const sign = quarters & 2 ? -1 : 1;
    this.cos = sign * (quarters & 1 ? -sin : cos);
    this.sin = sign * (quarters & 1 ? cos : sin);
  }

  /** A portable `atan2`: sets `radians` from `cos` and `sin`, to between -π and π. */
  measure(): void {
    const { cos, sin } = this;
    // Start from the nearest quarter turn. Adding the sine of what is left then cubes the error each time.
    const flat = Math.abs(cos) >= Math.abs(sin);
    this.radians = (sin < 0 ? -1 : 1) * QUARTER_TURN * (flat ? (cos < 0 ? 2 : 0) : 1);
    for (let i = 0; i < 4; i++) {
      this.resolve();
      this.radians += sin * this.cos - cos * this.sin;
    }
    this.cos = cos;
    this.sin = sin;
  }

  /** A quicker `measure`, for `Contacts.turnRate`: within 1e-7, and between -π/2 and π/2 as a half angle is. */
  estimateHalf(): void {
    const tangent = this.sin / this.cos;
    const squared = tangent * tangent;
    if (Math.abs(tangent) < SMALL_TANGENT) {
      this.radians = tangent * (1 - squared * (1 / 3 - squared * (1 / 5 - squared / 7)));
      return;
    }
    if (this.cos < 0) this.sin = -this.sin;
    this.cos = Math.abs(this.cos);
    this.normalize();
    this.measure();
  }

  /** Scales `cos` and `sin` back on to the circle. Where both vanish, the angle becomes zero. */
  normalize(): void {
    const length = Math.sqrt(this.cos * this.cos + this.sin * this.sin);
    this.cos = length > 0 ? this.cos / length : 1;
    this.sin = length > 0 ? this.sin / length : 0;
  }

  /** Becomes half the angle of the direction (`cos`, `sin`), which may have any length. */
  halve(): void {
    const { cos, sin } = this;
    const length = Math.sqrt(cos * cos + sin * sin);
    // Two forms of the bisector, each exact where the other cancels.
    this.cos = cos >= 0 ? length + cos : sin;
    this.sin = cos >= 0 ? sin : length - cos;
    this.normalize();
  }

  copy(angle: Angle): void {
    this.cos = angle.cos;
    this.sin = angle.sin;
  }

  clear(): void {
    this.cos = 1;
    this.sin = 0;
  }
}

export function angleOf(radians: number): Angle {
  const angle = new Angle();
  angle.radians = radians;
  angle.resolve();
  return angle;
}

const half = new Angle();

/** Divides a rotation's angle by `parts`, the short way round. `spin` becomes the result's axis times its angle. */
export function divideTurn(turn: Quat, parts: number, spin: Vec3): void {
  half.cos = Math.abs(turn.w);
  half.sin = Math.sqrt(turn.x * turn.x + turn.y * turn.y + turn.z * turn.z);
  if (half.sin === 0) {
    turn.clear();
    spin.clear();
    return;
  }
  const toAxis = (turn.w < 0 ? -1 : 1) / half.sin;
  half.measure();
  half.radians /= parts;
  half.resolve();
  spin.x = turn.x * toAxis * 2 * half.radians;
  spin.y = turn.y * toAxis * 2 * half.radians;
  spin.z = turn.z * toAxis * 2 * half.radians;
  turn.x *= toAxis * half.sin;
  turn.y *= toAxis * half.sin;
  turn.z *= toAxis * half.sin;
  turn.w = half.cos;
}
