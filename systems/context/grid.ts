// Finds the characters near one another. There is a hashed grid for each class of size, all in one table,
// so that a giant or a bullet makes nobody else's cells larger.
import type { Allocate } from '../../collision/allocate';
import { Vec3 } from '../../math/vec3';
import { CENTRE, EXTENT, RADIUS, SNAPSHOT_STRIDE } from './snapshot';

/** Metres: the greatest horizontal extent in the smallest class. Each class is four times the one before. */
const SMALLEST = 0.04;
const CLASSES = 16;
/** A class's greatest vertical extent, its cells' width and their height, in its greatest horizontal extent. */
const TALLNESS = 3;
const CELL_WIDTH = 3;
const CELL_HEIGHT = 24;
/** In cells. Most levels are just above zero, and so fit in one layer. */
const LAYER_OFFSET = 0.3;
/** A search stops at this many characters nearly on top of its own, which bounds the cost of a pile. */
const MAX_PILED = 8;

// A character's link is its cell's key, which has its class in the low bits, and the next character in the bucket.
const ABSENT = 0;
const PRESENT = 16;
// The header of the table. Each bucket after it holds its first character.
const CLASSES_IN_USE = 0;
const SHIFT = 1;
const HEADER = 2;
/** How many more bits of a key `occupied` goes by. */
const FINER = 3;

/** Plain arrays, so that they can be handed to a worker. */
export interface GridData {
  readonly rows: Float64Array;
  readonly links: Int32Array;
  readonly table: Int32Array;
  /** A bit for each of many more hashes than there are buckets, which tells most empty cells without a look at the table. */
  readonly occupied: Int32Array;
  /** The same for the cells in which someone is awake. */
  readonly wakeful: Int32Array;
}

const bucketBits = (count: number): number => Math.max(33 - Math.clz32(count), 6);

export function createGridData(rows: number, allocate: Allocate): GridData {
  return {
    rows: new Float64Array(allocate(rows * SNAPSHOT_STRIDE * 8)),
    links: new Int32Array(allocate(rows * 8)),
    table: new Int32Array(allocate((HEADER + 2 ** bucketBits(rows)) * 4)),
    occupied: new Int32Array(allocate(2 ** (bucketBits(rows) + FINER) / 8)),
    wakeful: new Int32Array(allocate(2 ** (bucketBits(rows) + FINER) / 8)),
  };
}

/** From the top: a hash of the tile of four by four cells, the cell's place in that, `PRESENT`, and the class. */
function keyOf(size: number, x: number, y: number, z: number): number {
  const tile =
    Math.imul(x >> 2, 0x9e3779b1) +
    Math.imul(z >> 2, 0x85ebca77) +
    Math.imul(y, 0xc2b2ae3d) +
    Math.imul(size, 0x27d4eb2f);
  return (tile & ~511) | ((x & 3) << 7) | ((z & 3) << 5) | PRESENT | size;
}

/** The cells of a tile get neighbouring places, so that one search reads few lines of memory. */
const placeOf = (key: number, shift: number): number => (key >>> shift) ^ ((key >> 5) & 15);

export class Grid {
  readonly rows: Float64Array;
  /** What `search` found. */
  found = new Int32Array(256);
  count = 0;
  /** The box that `search` looks in: half its size, round the character's centre. */
  readonly extent = new Vec3();

  private readonly links: Int32Array;
  private readonly table: Int32Array;
  private keys = new Int32Array(64);
  private piled = 0;

  constructor(
    readonly data: GridData,
    readonly blocks: (id: number, other: number) => boolean,
  ) {
    this.rows = data.rows;
    this.links = data.links;
    this.table = data.table;
  }

  /** Works out the cell of a character whose row has been written. Any thread may. */
  place(id: number, asleep = false): void {
    const { rows } = this;
    const at = id * SNAPSHOT_STRIDE;
    const extent = Math.max(rows[at + EXTENT], rows[at + EXTENT + 1] / TALLNESS, rows[at + EXTENT + 2]);
    let size = 0;
    let bound = SMALLEST;
    for (; bound < extent && size < CLASSES - 1; bound *= 4) size++;
    const perWidth = 1 / (CELL_WIDTH * bound);
    const x = Math.floor(rows[at + CENTRE] * perWidth) | 0;
    const y = Math.floor(rows[at + CENTRE + 1] * perWidth * (CELL_WIDTH / CELL_HEIGHT) + LAYER_OFFSET) | 0;
    const z = Math.floor(rows[at + CENTRE + 2] * perWidth) | 0;
    this.links[2 * id] = keyOf(size, x, y, z);
    // Until it is linked, this says whether it is awake.
    this.links[2 * id + 1] = asleep ? 0 : 1;
  }

  leaveOut(id: number): void {
    this.links[2 * id] = ABSENT;
  }

  /** Empties the table, and sizes it for this many characters. */
  clear(count: number): void {
    const bits = bucketBits(count);
    this.table.fill(0, 0, HEADER + 2 ** bits);
    this.data.occupied.fill(0, 0, 2 ** (bits + FINER) / 32);
    this.data.wakeful.fill(0, 0, 2 ** (bits + FINER) / 32);
    this.table[SHIFT] = 32 - bits;
  }

  /** Puts placed characters into the table. Only one thread may. */
  link(ids: Uint32Array, begin: number, end: number): void {
    const { links, table, occupied, wakeful } = this.data;
    const shift = table[SHIFT];
    let classes = table[CLASSES_IN_USE];
    for (let i = begin; i < end; i++) {
      const id = ids[i];
      const key = links[2 * id];
      if (key === ABSENT) continue;
      const bucket = HEADER + placeOf(key, shift);
      const bit = placeOf(key, shift - FINER);
      occupied[bit >> 5] |= 1 << bit;
      wakeful[bit >> 5] |= links[2 * id + 1] << bit;
      links[2 * id + 1] = table[bucket];
      table[bucket] = id;
      classes |= 1 << (key & 15);
    }
    table[CLASSES_IN_USE] = classes;
  }

  /**
   * Finds the others whose boxes overlap `extent` round a character. Their order means nothing.
   * With `wakefulOnly` it may leave out those that are asleep.
   */
  search(id: number, wakefulOnly = false): void {
    this.count = 0;
    this.piled = 0;
    for (let classes = this.table[CLASSES_IN_USE]; classes !== 0; classes &= classes - 1) {
      this.searchClass(id, 31 - Math.clz32(classes & -classes), wakefulOnly);
    }
    // Which ones a search that gave up had come to depends on the order of entities.
    if (this.foundPile) this.count = 0;
  }

  /** Whether the last search gave up, and found nobody, because its character is in a pile. */
  get foundPile(): boolean {
    return this.piled >= MAX_PILED;
  }

  private searchClass(id: number, size: number, wakefulOnly: boolean): void {
    const { rows, table, extent } = this;
    const occupied = wakefulOnly ? this.data.wakeful : this.data.occupied;
    const at = id * SNAPSHOT_STRIDE;
    const bound = SMALLEST * (1 << size) * (1 << size);
    const perWidth = 1 / (CELL_WIDTH * bound);
    const perHeight = perWidth * (CELL_WIDTH / CELL_HEIGHT);
    const firstX = Math.floor((rows[at + CENTRE] - extent.x - bound) * perWidth) | 0;
    const lastX = Math.floor((rows[at + CENTRE] + extent.x + bound) * perWidth) | 0;
    const firstY = Math.floor((rows[at + CENTRE + 1] - extent.y - TALLNESS * bound) * perHeight + LAYER_OFFSET) | 0;
    const lastY = Math.floor((rows[at + CENTRE + 1] + extent.y + TALLNESS * bound) * perHeight + LAYER_OFFSET) | 0;
    const firstZ = Math.floor((rows[at + CENTRE + 2] - extent.z - bound) * perWidth) | 0;
    const lastZ = Math.floor((rows[at + CENTRE + 2] + extent.z + bound) * perWidth) | 0;
    const shift = table[SHIFT];
    const cells = (lastX - firstX + 1) * (lastY - firstY + 1) * (lastZ - firstZ + 1);
    if (cells > 1 << (32 - shift)) {
      this.searchEverywhere(id, size);
      return;
    }
    if (cells > this.keys.length) this.keys = new Int32Array(2 * cells);
    const { keys } = this;
    let count = 0;
    for (let y = firstY; y <= lastY; y++) {
      for (let z = firstZ; z <= lastZ; z++) {
        for (let x = firstX; x <= lastX; x++) {
          // Every key is written and only those in use are kept, because a branch here is a guess.
          const key = keyOf(size, x, y, z);
          const bit = placeOf(key, shift - FINER);
          keys[count] = key;
          count += (occupied[bit >> 5] >>> bit) & 1;
        }
      }
    }
    if (count > 0) this.searchCells(id, count);
  }

  private searchCells(id: number, count: number): void {
    const { table, links, keys } = this;
    for (let i = 0; i < count; i++) {
      const key = keys[i];
      const first = table[HEADER + placeOf(key, table[SHIFT])];
      for (let other = first; other !== 0; other = links[2 * other + 1]) {
        if (other !== id && links[2 * other] === key && !this.consider(id, other)) return;
      }
    }
  }

  /** For a box with more cells than the table has buckets. */
  private searchEverywhere(id: number, size: number): void {
    const { table, links } = this;
    const end = HEADER + (1 << (32 - table[SHIFT]));
    for (let bucket = HEADER; bucket < end; bucket++) {
      for (let other = table[bucket]; other !== 0; other = links[2 * other + 1]) {
        if (other !== id && (links[2 * other] & 15) === size && !this.consider(id, other)) return;
      }
    }
  }

  /** False when the search has seen enough. */
  private consider(id: number, other: number): boolean {
    const { rows, extent } = this;
    const mine = id * SNAPSHOT_STRIDE;
    const theirs = other * SNAPSHOT_STRIDE;
    const x = Math.abs(rows[mine + CENTRE] - rows[theirs + CENTRE]);
    const z = Math.abs(rows[mine + CENTRE + 2] - rows[theirs + CENTRE + 2]);
    if (x > extent.x + rows[theirs + EXTENT] || z > extent.z + rows[theirs + EXTENT + 2]) return true;
    const y = Math.abs(rows[mine + CENTRE + 1] - rows[theirs + CENTRE + 1]);
    if (y > extent.y + rows[theirs + EXTENT + 1]) return true;
    if (this.count === this.found.length) this.grow();
    this.found[this.count++] = other;
    if (x + y + z < rows[mine + RADIUS] + rows[theirs + RADIUS] && this.blocks(id, other)) this.piled++;
    return this.piled < MAX_PILED;
  }

  private grow(): void {
    const larger = new Int32Array(2 * this.found.length);
    larger.set(this.found);
    this.found = larger;
  }
}
