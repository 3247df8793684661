// The volumes that each character is in, in order of entity. There are many to a row, so this is no bitECS component.
// A row is a block of cells, and links to spare blocks when it is full. All threads share the spares.

const BLOCK = 16;
// A block's cells. Only a row's own block has a count.
const COUNT = 0;
const NEXT = 1;
const FIRST = 2;
const PER_BLOCK = BLOCK - FIRST;

// Row 0 is no character's, and keeps track of the spares.
const LOCK = FIRST;
const FREE_LIST = FIRST + 1;
const EVER_TAKEN = FIRST + 2;

/** Room for seven million overlaps. Memory that is not reached is never committed. */
const MAX_SPARES = 1 << 19;

export class Overlaps {
  /** Characters and volumes share the rows, so there are at most rows² / 4 overlaps. */
  static bytesFor(rows: number): number {
    return (rows + Math.min(Math.ceil((rows * rows) / 4 / PER_BLOCK), MAX_SPARES)) * BLOCK * 4;
  }

  constructor(
    private readonly cells: Int32Array,
    private readonly rows: number,
  ) {}

  count(id: number): number {
    return this.cells[id * BLOCK + COUNT];
  }

  at(id: number, index: number): number {
    return this.cells[this.cellOf(id, index)];
  }

  /** False if the world has no spare block left. */
  insert(id: number, index: number, volume: number): boolean {
    const { cells } = this;
    const count = this.count(id);
    if (count > 0 && count % PER_BLOCK === 0 && !this.extend(this.blockOf(id, count - 1))) return false;
    let carried = volume;
    for (let i = index, cell = this.cellOf(id, index); i <= count; i++, cell = this.after(cell)) {
      const displaced = cells[cell];
      cells[cell] = carried;
      carried = displaced;
    }
    cells[id * BLOCK + COUNT]++;
    return true;
  }

  remove(id: number, index: number): void {
    const { cells } = this;
    const count = --cells[id * BLOCK + COUNT];
    for (let i = index, cell = this.cellOf(id, index); i < count; i++, cell = this.after(cell))
      cells[cell] = cells[this.after(cell)];
    if (count > 0 && count % PER_BLOCK === 0) this.release(this.blockOf(id, count));
  }

  private blockOf(id: number, index: number): number {
    let block = id * BLOCK;
    for (let left = index; left >= PER_BLOCK; left -= PER_BLOCK) block = this.cells[block + NEXT];
    return block;
  }

  private cellOf(id: number, index: number): number {
    return this.blockOf(id, index) + FIRST + (index % PER_BLOCK);
  }

  private after(cell: number): number {
    return (cell + 1) % BLOCK !== 0 ? cell + 1 : this.cells[cell + 1 - BLOCK + NEXT] + FIRST;
  }

  /** Links a spare block after a row's last. False if there is none. */
  private extend(last: number): boolean {
    const { cells } = this;
    this.lock();
    let spare = cells[FREE_LIST];
    if (spare !== 0) cells[FREE_LIST] = cells[spare + NEXT];
    else if ((this.rows + cells[EVER_TAKEN]) * BLOCK < cells.length) spare = (this.rows + cells[EVER_TAKEN]++) * BLOCK;
    Atomics.store(cells, LOCK, 0);
    cells[last + NEXT] = spare;
    return spare !== 0;
  }

  private release(block: number): void {
    const { cells } = this;
    this.lock();
    cells[block + NEXT] = cells[FREE_LIST];
    cells[FREE_LIST] = block;
    Atomics.store(cells, LOCK, 0);
  }

  private lock(): void {
    while (Atomics.compareExchange(this.cells, LOCK, 0, 1) !== 0);
  }
}
