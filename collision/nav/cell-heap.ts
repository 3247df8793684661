/** A binary min-heap of cells, ordered by `keys`. A cell whose key has fallen is moved up in place. */
export class CellHeap {
  size = 0;
  readonly keys: Float64Array;
  private readonly cells: Int32Array;
  private readonly places: Int32Array;

  constructor(capacity: number) {
    this.keys = new Float64Array(capacity);
    this.cells = new Int32Array(capacity);
    this.places = new Int32Array(capacity);
  }

  push(cell: number): void {
    this.places[cell] = this.size++;
    this.raise(cell);
  }

  raise(cell: number): void {
    const { keys, cells, places } = this;
    let place = places[cell];
    for (; place > 0 && keys[cells[(place - 1) >> 1]] > keys[cell]; place = (place - 1) >> 1)
      this.put(cells[(place - 1) >> 1], place);
    this.put(cell, place);
  }

  pop(): number {
    const { keys, cells } = this;
    const top = cells[0];
    const last = cells[--this.size];
    let place = 0;
    for (let child = 1; child < this.size; place = child, child = 2 * child + 1) {
      if (child + 1 < this.size && keys[cells[child + 1]] < keys[cells[child]]) child++;
      if (keys[cells[child]] >= keys[last]) break;
      this.put(cells[child], place);
    }
    this.put(last, place);
    return top;
  }

  private put(cell: number, place: number): void {
    this.cells[place] = cell;
    this.places[cell] = place;
  }
}
