// Writing and reading little-endian numbers, with a checksum round them.

export type Column = Float64Array | Int32Array | Uint32Array | Uint8Array;

export function corrupt(why: string): never {
  throw new RangeError(`These bytes are not a whole saved state: ${why}.`);
}

/** The multiplier is odd, so it loses no bits. */
const mix = (sum: number, word: number): number => Math.imul(((sum << 13) | (sum >>> 19)) ^ word, 0x9e3779b1);

/** Every step is reversible, so no change to a single word goes unnoticed. */
export function checksum(view: DataView, length: number): number {
  let sum = length;
  let at = 0;
  for (; at + 4 <= length; at += 4) sum = mix(sum, view.getInt32(at, true));
  for (; at < length; at++) sum = mix(sum, view.getUint8(at));
  return sum >>> 0;
}

export class Writer {
  view: DataView;
  length = 0;

  constructor(capacity: number) {
    this.view = new DataView(new ArrayBuffer(capacity));
  }

  /** Returns where the bytes begin. They are zero. */
  reserve(bytes: number): number {
    const at = this.length;
    this.length += bytes;
    if (this.length > this.view.byteLength) {
      const larger = new Uint8Array(2 * this.length);
      larger.set(new Uint8Array(this.view.buffer));
      this.view = new DataView(larger.buffer);
    }
    return at;
  }

  u8(value: number): void {
    const at = this.reserve(1);
    this.view.setUint8(at, value);
  }

  u32(value: number): void {
    const at = this.reserve(4);
    this.view.setUint32(at, value, true);
  }

  f64(value: number): void {
    const at = this.reserve(8);
    this.view.setFloat64(at, value, true);
  }

  /** A count, and then that many. */
  u32s(values: ArrayLike<number>): void {
    this.u32(values.length);
    for (let i = 0; i < values.length; i++) this.u32(values[i]);
  }

  /** Some rows of a column. */
  column(column: Column, rows: Uint32Array): void {
    const at = this.reserve(rows.length * column.BYTES_PER_ELEMENT);
    const { view } = this;
    if (column instanceof Float64Array)
      for (let i = 0; i < rows.length; i++) view.setFloat64(at + 8 * i, column[rows[i]], true);
    else if (column instanceof Uint8Array) for (let i = 0; i < rows.length; i++) view.setUint8(at + i, column[rows[i]]);
    else for (let i = 0; i < rows.length; i++) view.setInt32(at + 4 * i, column[rows[i]], true);
  }

  finish(): Uint8Array {
    this.u32(checksum(this.view, this.length));
    return new Uint8Array(this.view.buffer.slice(0, this.length));
  }
}

export class Reader {
  at = 0;

  constructor(
    readonly view: DataView,
    readonly end: number,
  ) {}

  /** Returns where the bytes begin. */
  skip(bytes: number): number {
    if (bytes > this.end - this.at) corrupt('they end too soon');
    this.at += bytes;
    return this.at - bytes;
  }

  u8(): number {
    return this.view.getUint8(this.skip(1));
  }

  u32(): number {
    return this.view.getUint32(this.skip(4), true);
  }

  f64(): number {
    return this.view.getFloat64(this.skip(8), true);
  }

  /** A count, and then that many. */
  u32s(): Uint32Array {
    const count = this.u32();
    const at = this.skip(4 * count);
    const values = new Uint32Array(count);
    for (let i = 0; i < count; i++) values[i] = this.view.getUint32(at + 4 * i, true);
    return values;
  }
}

export function readColumn(view: DataView, at: number, column: Column, rows: Uint32Array): void {
  if (column instanceof Float64Array)
    for (let i = 0; i < rows.length; i++) column[rows[i]] = view.getFloat64(at + 8 * i, true);
  else if (column instanceof Uint8Array) for (let i = 0; i < rows.length; i++) column[rows[i]] = view.getUint8(at + i);
  else for (let i = 0; i < rows.length; i++) column[rows[i]] = view.getInt32(at + 4 * i, true);
}

/** It tells 0 from -0, since later bits may. */
export function isAll(column: Column, rows: Uint32Array, value: number): boolean {
  if (column instanceof Float64Array) {
    for (let i = 0; i < rows.length; i++) if (!Object.is(column[rows[i]], value)) return false;
  } else {
    for (let i = 0; i < rows.length; i++) if (column[rows[i]] !== value) return false;
  }
  return true;
}
