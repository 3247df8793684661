// Writing and reading little-endian numbers, with a checksum round them.

import type { Column } from '../../components/columns';
import type { FieldType } from '../../components/schema';
import { corrupt } from './errors';

/** The multiplier is odd, so multiplying loses no bits. */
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

  /** Makes room for some bytes at the end, and returns their offset. */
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

  u16(value: number): void {
    const at = this.reserve(2);
    this.view.setUint16(at, value, true);
  }

  /** Unsigned LEB128: seven bits to a byte, lowest first, with the top bit set in all bytes but the last. */
  varint(value: number): void {
    let rest = value;
    for (; rest > 127; rest >>>= 7) this.u8((rest & 127) | 128);
    this.u8(rest);
  }

  /** The length, and then each UTF-16 code unit, all as varints. */
  text(value: string): void {
    this.varint(value.length);
    for (let i = 0; i < value.length; i++) this.varint(value.charCodeAt(i));
  }

  u32(value: number): void {
    const at = this.reserve(4);
    this.view.setUint32(at, value, true);
  }

  f64(value: number): void {
    const at = this.reserve(8);
    this.view.setFloat64(at, value, true);
  }

  /** A list: its length, and then its values. */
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

  /** Appends the checksum, and returns a copy of the bytes. */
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

  /** Steps over some bytes, and returns their offset. */
  skip(bytes: number): number {
    if (bytes > this.end - this.at) corrupt('they end too soon');
    this.at += bytes;
    return this.at - bytes;
  }

  u8(): number {
    return this.view.getUint8(this.skip(1));
  }

  u16(): number {
    return this.view.getUint16(this.skip(2), true);
  }

  varint(): number {
    let value = 0;
    for (let shift = 0; shift < 32; shift += 7) {
      const byte = this.u8();
      value += (byte & 127) * 2 ** shift;
      if (byte < 128) return value;
    }
    corrupt('a count is impossible');
  }

  text(): string {
    let value = '';
    for (let left = this.varint(); left > 0; left--) value += String.fromCharCode(this.varint());
    return value;
  }

  u32(): number {
    return this.view.getUint32(this.skip(4), true);
  }

  f64(): number {
    return this.view.getFloat64(this.skip(8), true);
  }

  /** A list: its length, and then its values. */
  u32s(): Uint32Array {
    const count = this.u32();
    const at = this.skip(4 * count);
    const values = new Uint32Array(count);
    for (let i = 0; i < count; i++) values[i] = this.view.getUint32(at + 4 * i, true);
    return values;
  }
}

/** Copies values that were saved as `type` into some rows of a column, which may be of a wider type. */
export function readColumn(view: DataView, at: number, type: FieldType, column: Column, rows: Uint32Array): void {
  if (type === 'f64') for (let i = 0; i < rows.length; i++) column[rows[i]] = view.getFloat64(at + 8 * i, true);
  else if (type === 'u8') for (let i = 0; i < rows.length; i++) column[rows[i]] = view.getUint8(at + i);
  else for (let i = 0; i < rows.length; i++) column[rows[i]] = view.getInt32(at + 4 * i, true);
}

/** Whether all these rows hold one value. -0 is not 0 here, because the sign can change later results. */
export function isAll(column: Column, rows: Uint32Array, value: number): boolean {
  if (column instanceof Float64Array) {
    for (let i = 0; i < rows.length; i++) if (!Object.is(column[rows[i]], value)) return false;
  } else {
    for (let i = 0; i < rows.length; i++) if (column[rows[i]] !== value) return false;
  }
  return true;
}
