// A coarse, wrapping map, seen from above, of where shapes have come, gone or moved since the last tick.
import type { Bounds } from '../../collision/shapes';

export enum Change {
  /** A collider has moved. The base pass wakes the characters that the collider touches. */
  Motion = 1,
  /** A shape has come or gone, or a volume has moved, which a sleeper could notice. */
  Waking = 2,
  /** A solid mesh has come, perhaps round a character. */
  Enclosing = 4,
  Any = 7,
}

const CELLS_A_METRE = 0.25;
const SIDE = 128;
/** A cell holds the serial number of the tick that it was marked for, plus `Change` bits. So nothing needs clearing. */
const SERIAL_STEP = Change.Any + 1;
/** After the cells: the serial number of the tick that is running. */
const SERIAL = SIDE * SIDE;

export class ChangeMap {
  static readonly BYTES = (SERIAL + 1) * 4;

  /** Whether anything has been marked for the next tick. */
  private marked = false;

  constructor(private readonly cells: Int32Array) {}

  /** Records a change for the next tick to see. */
  mark(bounds: Bounds, change: number): void {
    this.marked = true;
    this.visit(bounds, (this.cells[SERIAL] + SERIAL_STEP) | 0, change);
  }

  /** Makes the marks so far the running tick's. False if there are none. */
  beginTick(): boolean {
    if (!this.marked) return false;
    this.marked = false;
    this.cells[SERIAL] += SERIAL_STEP;
    return true;
  }

  /** The running tick's `Change` bits under a box. */
  read(bounds: Bounds): number {
    return this.visit(bounds, this.cells[SERIAL], 0);
  }

  private visit({ low, high }: Bounds, serial: number, added: number): number {
    const { cells } = this;
    const firstX = Math.floor(low.x * CELLS_A_METRE);
    const firstZ = Math.floor(low.z * CELLS_A_METRE);
    const columns = Math.min(Math.floor(high.x * CELLS_A_METRE) - firstX + 1, SIDE) | 0;
    const rows = Math.min(Math.floor(high.z * CELLS_A_METRE) - firstZ + 1, SIDE) | 0;
    let found = 0;
    for (let z = 0; z < rows; z++) {
      for (let x = 0; x < columns; x++) {
        const cell = (((firstZ | 0) + z) & (SIDE - 1)) * SIDE + (((firstX | 0) + x) & (SIDE - 1));
        const changes = (cells[cell] & ~Change.Any) === serial ? cells[cell] & Change.Any : 0;
        if (added !== 0) cells[cell] = serial | changes | added;
        found |= changes;
      }
    }
    return found;
  }
}
