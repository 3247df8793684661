import { DOUBLE_ZERO } from '../../math/double-zero';
import type { Vec3 } from '../../math/vec3';
import { PortalEnd } from './graph';

/** The side on which a path passes a corner. The value is the sign of the path's turn there. */
export enum Turn {
  Right = -1,
  None = 0,
  Left = 1,
}

/** The funnel of the string-pulling algorithm: the wedge that is visible from an apex through a row of portals. */
export class Funnel {
  static readonly STRIDE = 6;

  apexX = DOUBLE_ZERO;
  apexZ = DOUBLE_ZERO;
  // The points that bound the wedge, measured from the apex. Both are zero while the wedge is unbounded.
  leftX = DOUBLE_ZERO;
  leftZ = DOUBLE_ZERO;
  rightX = DOUBLE_ZERO;
  rightZ = DOUBLE_ZERO;
  /** Whether the last portal moved each bound. */
  movedLeft = false;
  movedRight = false;

  open(apex: Vec3): void {
    this.apexX = apex.x;
    this.apexZ = apex.z;
    this.leftX = this.leftZ = this.rightX = this.rightZ = 0;
  }

  /**
   * Narrows the wedge to a portal, or says round which bound the way to the portal turns and changes nothing.
   * `backwards` is for entering the portal's owner.
   */
  pass(ends: Float64Array, portal: number, backwards: boolean): Turn {
    const at = portal * PortalEnd.Stride;
    const left = at + (backwards ? PortalEnd.RightX : PortalEnd.LeftX);
    const right = at + (backwards ? PortalEnd.LeftX : PortalEnd.RightX);
    const leftX = ends[left] - this.apexX;
    const leftZ = ends[left + 1] - this.apexZ;
    const rightX = ends[right] - this.apexX;
    const rightZ = ends[right + 1] - this.apexZ;
    const narrowsLeft = this.leftX * leftZ - this.leftZ * leftX <= 0;
    const narrowsRight = this.rightX * rightZ - this.rightZ * rightX >= 0;
    if (narrowsRight && this.leftX * rightZ - this.leftZ * rightX > 0) return Turn.Left;
    if (narrowsLeft && this.rightX * leftZ - this.rightZ * leftX < 0) return Turn.Right;
    this.movedLeft = narrowsLeft;
    this.movedRight = narrowsRight;
    if (narrowsLeft) {
      this.leftX = leftX;
      this.leftZ = leftZ;
    }
    if (narrowsRight) {
      this.rightX = rightX;
      this.rightZ = rightZ;
    }
    return Turn.None;
  }

  /** The bound round which the path to a point turns, or `None` if the point is within the wedge. */
  turnTo(point: Vec3): Turn {
    const x = point.x - this.apexX;
    const z = point.z - this.apexZ;
    if (this.leftX * z - this.leftZ * x > 0) return Turn.Left;
    return this.rightX * z - this.rightZ * x < 0 ? Turn.Right : Turn.None;
  }

  load(rows: Float64Array, row: number): void {
    const at = row * Funnel.STRIDE;
    this.apexX = rows[at];
    this.apexZ = rows[at + 1];
    this.leftX = rows[at + 2];
    this.leftZ = rows[at + 3];
    this.rightX = rows[at + 4];
    this.rightZ = rows[at + 5];
  }

  store(rows: Float64Array, row: number): void {
    const at = row * Funnel.STRIDE;
    rows[at] = this.apexX;
    rows[at + 1] = this.apexZ;
    rows[at + 2] = this.leftX;
    rows[at + 3] = this.leftZ;
    rows[at + 4] = this.rightX;
    rows[at + 5] = this.rightZ;
  }
}
