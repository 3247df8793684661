// How two characters stand to one another, worked out so that each gets the mirror image of the other's answer.

import { Angle } from '../../math/angle';
import { DOUBLE_ZERO } from '../../math/double-zero';
import { Vec3 } from '../../math/vec3';
import { CENTRE, HALF_AXIS, readUp, SNAPSHOT_STRIDE, TRAITS, Trait } from '../context/snapshot';
import { GOLDEN_ANGLE } from './pile';

/** Metres. Axes nearer than this have no direction between them. */
const COINCIDENT = 1e-7;
/** The sine of the angle between axes below which they are parallel. */
const PARALLEL = 1e-4;
/** The least tilt, as a sine, of a contact on top of a head, so that nobody balances there. */
const MIN_TILT = 0.1;

const mine = new Vec3();
const theirs = new Vec3();
const side = new Vec3();
const angle = new Angle();

export class Pair {
  /** The unit direction from the other's axis to this one's, in the world. */
  readonly normal = new Vec3();
  /** Between the axes. */
  distance = DOUBLE_ZERO;

  measure(rows: Float64Array, id: number, other: number): void {
    const { normal } = this;
    const a = id * SNAPSHOT_STRIDE;
    const b = other * SNAPSHOT_STRIDE;
    normal.x = rows[a + CENTRE] - rows[b + CENTRE];
    normal.y = rows[a + CENTRE + 1] - rows[b + CENTRE + 1];
    normal.z = rows[a + CENTRE + 2] - rows[b + CENTRE + 2];
    if (((rows[a + TRAITS] | rows[b + TRAITS]) & Trait.Turned) === 0) {
      const both = rows[a + HALF_AXIS] + rows[b + HALF_AXIS];
      normal.y -= Math.min(Math.max(normal.y, -both), both);
    } else {
      this.measureTurned(rows, a, b);
    }
    const distance = Math.sqrt(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
    this.distance = distance;
    readUp(rows, id < other ? a : b, mine);
    if (distance < COINCIDENT) {
      this.scatter(id, other);
      return;
    }
    normal.x /= distance;
    normal.y /= distance;
    normal.z /= distance;
    if (Math.abs(normal.x * mine.x + normal.y * mine.y + normal.z * mine.z) > 1 - (MIN_TILT * MIN_TILT) / 2)
      this.tilt();
  }

  /** The nearest points of two segments. */
  private measureTurned(rows: Float64Array, a: number, b: number): void {
    const { normal: d } = this;
    readUp(rows, a, mine);
    readUp(rows, b, theirs);
    const myHalf = rows[a + HALF_AXIS];
    const theirHalf = rows[b + HALF_AXIS];
    const cosine = mine.x * theirs.x + mine.y * theirs.y + mine.z * theirs.z;
    const alongMine = d.x * mine.x + d.y * mine.y + d.z * mine.z;
    const alongTheirs = d.x * theirs.x + d.y * theirs.y + d.z * theirs.z;
    const sineSquared = 1 - cosine * cosine;
    let s = sineSquared > PARALLEL * PARALLEL ? (cosine * alongTheirs - alongMine) / sineSquared : -alongMine;
    s = Math.min(Math.max(s, -myHalf), myHalf);
    const t = Math.min(Math.max(alongTheirs + s * cosine, -theirHalf), theirHalf);
    s = Math.min(Math.max(t * cosine - alongMine, -myHalf), myHalf);
    d.x += mine.x * s - theirs.x * t;
    d.y += mine.y * s - theirs.y * t;
    d.z += mine.z * s - theirs.z * t;
  }

  /** With no geometry to go by, ids decide: each has a heading of its own. */
  private scatter(id: number, other: number): void {
    const { normal } = this;
    angle.radians = id * GOLDEN_ANGLE;
    angle.resolve();
    const { cos, sin } = angle;
    angle.radians = other * GOLDEN_ANGLE;
    angle.resolve();
    findSide();
    const across = cos - angle.cos;
    const ahead = sin - angle.sin;
    normal.x = side.x * across + (side.y * mine.z - side.z * mine.y) * ahead;
    normal.y = side.y * across + (side.z * mine.x - side.x * mine.z) * ahead;
    normal.z = side.z * across + (side.x * mine.y - side.y * mine.x) * ahead;
    normal.normalize();
  }

  private tilt(): void {
    const { normal } = this;
    const sign = normal.opposes(mine) ? -1 : 1;
    theirs.copy(normal);
    theirs.flatten(mine);
    if (!theirs.normalize()) {
      findSide();
      theirs.x = side.x * sign;
      theirs.y = side.y * sign;
      theirs.z = side.z * sign;
    }
    normal.x = mine.x * sign + theirs.x * MIN_TILT;
    normal.y = mine.y * sign + theirs.y * MIN_TILT;
    normal.z = mine.z * sign + theirs.z * MIN_TILT;
    normal.normalize();
  }
}

/** Sets `side` to some unit vector square to `mine`. */
function findSide(): void {
  side.clear();
  if (Math.abs(mine.x) < 0.9) side.x = 1;
  else side.z = 1;
  side.flatten(mine);
  side.normalize();
}
