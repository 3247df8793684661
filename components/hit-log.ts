// The hits of each character's last tick. There are several to a row, so this is not a bitECS component.
import type { Hit } from '../collision/probe';

/** Hits kept for each character. Later ones in the same tick still block it. */
export const MOST_HITS = 6;

const POINT = 0;
const NORMAL = 3;
const COLLIDER = 6;
const STRIDE = 7;

export class HitLog {
  // Every character's first hit comes before any second one, so that the usual case touches little memory.
  private readonly numbers: Float64Array;

  constructor(private readonly rows: number) {
    this.numbers = new Float64Array(rows * MOST_HITS * STRIDE);
  }

  write(row: number, index: number, hit: Hit): void {
    const at = (index * this.rows + row) * STRIDE;
    hit.point.write(this.numbers, at + POINT);
    hit.normal.write(this.numbers, at + NORMAL);
    this.numbers[at + COLLIDER] = hit.entity;
  }

  read(row: number, index: number, hit: Hit): void {
    const at = (index * this.rows + row) * STRIDE;
    hit.point.read(this.numbers, at + POINT);
    hit.normal.read(this.numbers, at + NORMAL);
    hit.entity = this.numbers[at + COLLIDER] | 0;
  }
}
