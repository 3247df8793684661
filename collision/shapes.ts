// What goes into a query, and what comes out.
import { DOUBLE_ZERO } from '../math/double-zero';
import { Vec3, type VectorColumns } from '../math/vec3';

/** An upright capsule, placed by a reference point below or within it. */
export class Shape {
  radius = DOUBLE_ZERO;
  /** The distance between the centres of the two spheres. */
  axis = DOUBLE_ZERO;
  /** How far above the reference point the lower sphere's centre is. */
  lift = DOUBLE_ZERO;
  /** How far inside the radius a surface must come to block a sweep. */
  slop = DOUBLE_ZERO;

  copy(shape: Shape): void {
    this.radius = shape.radius;
    this.axis = shape.axis;
    this.lift = shape.lift;
    this.slop = shape.slop;
  }
}

/** A `minWalkableNormalY` that no normal reaches. */
export const NEVER_WALKABLE = 2;

export class Hit {
  /** Of a sweep: the time of impact, as the share of the move that is free. */
  fraction = DOUBLE_ZERO;
  /** Of a ground cast: the fall, negative for a rise. Of a penetration: the signed distance from the axis. */
  distance = DOUBLE_ZERO;
  /** Of a sweep, blocked or not: the least distance from the axis to anything at the start, up to the radius less the slop. */
  clearance = DOUBLE_ZERO;
  readonly point = new Vec3();
  /** From the point towards the capsule. */
  readonly normal = new Vec3();
  /**
   * The normal of the face that was struck, which differs from `normal` on an edge. Zero for a triangle without area.
   */
  readonly face = new Vec3();
  onEdge = false;
  entity = 0;
  material = 0;
  /** Never set by the level, which has no characters in it. */
  isCharacter = false;
  /** The least `y` of a walkable normal on this surface. */
  minWalkableNormalY = DOUBLE_ZERO;

  /** Whether a sweep began with a surface more than two slops inside a shape. One slop is normal. */
  beganPenetrating(shape: Shape): boolean {
    return this.clearance < shape.radius - 2 * shape.slop;
  }

  copy(hit: Hit): void {
    this.fraction = hit.fraction;
    this.distance = hit.distance;
    this.clearance = hit.clearance;
    this.point.copy(hit.point);
    this.normal.copy(hit.normal);
    this.face.copy(hit.face);
    this.onEdge = hit.onEdge;
    this.entity = hit.entity;
    this.material = hit.material;
    this.isCharacter = hit.isCharacter;
    this.minWalkableNormalY = hit.minWalkableNormalY;
  }
}

/** A place in the list of entities that a moving shape touches. */
export class Touch {
  /** 0 before the first. */
  entity = 0;
  /** Whether the shape still touches the entity at the end of its move. */
  atEnd = false;
}

/** What a ground cast may come to rest on. */
export class GroundLimits {
  /** Metres that the cast looks down. */
  reach = DOUBLE_ZERO;
  /** Edges above this height are passed through, as steep faces always are. */
  highestEdge = DOUBLE_ZERO;
}

/** A box along the world's axes. */
export class Bounds {
  readonly low = new Vec3();
  readonly high = new Vec3();

  /** Whether this box is inside the one in a row of columns. */
  isWithin(lows: VectorColumns, highs: VectorColumns, row: number): boolean {
    const { low, high } = this;
    return (
      low.x > lows.x[row] &&
      high.x < highs.x[row] &&
      low.z > lows.z[row] &&
      high.z < highs.z[row] &&
      low.y > lows.y[row] &&
      high.y < highs.y[row]
    );
  }

  isApartFrom(lows: VectorColumns, highs: VectorColumns, row: number): boolean {
    const { low, high } = this;
    return (
      high.x < lows.x[row] ||
      low.x > highs.x[row] ||
      high.z < lows.z[row] ||
      low.z > highs.z[row] ||
      high.y < lows.y[row] ||
      low.y > highs.y[row]
    );
  }
}

/** When a move is made, as shares of the tick. */
export class TickSpan {
  from = DOUBLE_ZERO;
  until = DOUBLE_ZERO;
}

/** Metres. A smaller error in height is rounding. Correcting such errors would keep a character from coming to rest. */
export const LEVEL_ENOUGH = 2e-5;
