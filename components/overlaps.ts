// The volumes that each character is in, in order of entity. There are many to a row, so this is no bitECS component.

export const MAX_OVERLAPS = 15;
/** A row is a count, then that many entities. */
const STRIDE = MAX_OVERLAPS + 1;

export class Overlaps {
  static readonly BYTES_PER_ROW = STRIDE * 4;

  constructor(private readonly cells: Int32Array) {}

  count(id: number): number {
    return this.cells[id * STRIDE];
  }

  at(id: number, index: number): number {
    return this.cells[id * STRIDE + 1 + index];
  }

  /** False if the row is full. */
  insert(id: number, index: number, volume: number): boolean {
    const row = id * STRIDE;
    const count = this.cells[row];
    if (count === MAX_OVERLAPS) return false;
    this.cells.copyWithin(row + 2 + index, row + 1 + index, row + 1 + count);
    this.cells[row + 1 + index] = volume;
    this.cells[row]++;
    return true;
  }

  remove(id: number, index: number): void {
    const row = id * STRIDE;
    this.cells.copyWithin(row + 1 + index, row + 2 + index, row + 1 + this.cells[row]--);
  }
}
