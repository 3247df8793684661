// The impulses that each character has given to colliders in this tick, which the physics engine has yet to see.
// The events cannot serve for this, since `maxEvents` must not change a result.
import type { Vec3 } from '../math/vec3';

/** Colliders that one character's impulses are remembered for. More than a capsule can press against at once. */
const MAX_PUSHED = 4;
/** A collider, then the sum of the impulses. */
const STRIDE = 4;

export class Impulses {
  static readonly BYTES_PER_ROW = MAX_PUSHED * STRIDE * 8;

  constructor(
    private readonly cells: Float64Array,
    /** How many colliders each row holds. */
    private readonly counts: Uint8Array,
  ) {}

  read(id: number, collider: number, sum: Vec3): void {
    const index = this.indexOf(id, collider);
    if (index < this.counts[id]) sum.read(this.cells, (id * MAX_PUSHED + index) * STRIDE + 1);
    else sum.clear();
  }

  write(id: number, collider: number, sum: Vec3): void {
    const index = this.indexOf(id, collider);
    if (index === MAX_PUSHED) return;
    if (index === this.counts[id]) this.counts[id]++;
    const at = (id * MAX_PUSHED + index) * STRIDE;
    this.cells[at] = collider;
    sum.write(this.cells, at + 1);
  }

  /** A collider's index in a character's row, or the row's count if the collider is not there. */
  private indexOf(id: number, collider: number): number {
    let index = 0;
    while (index < this.counts[id] && this.cells[(id * MAX_PUSHED + index) * STRIDE] !== collider) index++;
    return index;
  }
}
