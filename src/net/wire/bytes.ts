// A packet is a byte for its kind, little-endian numbers, and a checksum.

const CHECKSUM_BYTES = 4;
/** The kind and the checksum. */
export const FRAME_BYTES = 1 + CHECKSUM_BYTES;
/** Three bytes hold any id that `maxEntities` allows. */
export const ID_BYTES = 3;

/** FNV-1a, which notices any change to a single byte. */
function checksum(bytes: Uint8Array, length: number): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < length; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193);
  return hash >>> 0;
}

/** Writes one packet, whose length is known beforehand. Integers may be signed or not. */
export class PacketWriter {
  private readonly packet: Uint8Array;
  private at = 1;

  constructor(kind: number, length: number) {
    this.packet = new Uint8Array(length);
    this.packet[0] = kind;
  }

  int8(value: number): void {
    this.packet[this.at++] = value;
  }

  int16(value: number): void {
    this.int8(value);
    this.int8(value >> 8);
  }

  int24(value: number): void {
    this.int16(value);
    this.int8(value >> 16);
  }

  int32(value: number): void {
    this.int16(value);
    this.int16(value >> 16);
  }

  bytes(values: Uint8Array): void {
    this.packet.set(values, this.at);
    this.at += values.length;
  }

  finish(): Uint8Array {
    this.int32(checksum(this.packet, this.at));
    return this.packet;
  }
}

/** Reads one packet. Reading past its end throws a `RangeError`. */
export class PacketReader {
  private at = 1;

  private constructor(private readonly view: DataView) {}

  /** Null unless the bytes are an undamaged packet of that kind. */
  static open(bytes: unknown, kind: number, maxLength = Infinity): PacketReader | null {
    if (!(bytes instanceof Uint8Array) || bytes[0] !== kind) return null;
    if (bytes.length < FRAME_BYTES || bytes.length > maxLength) return null;
    const end = bytes.length - CHECKSUM_BYTES;
    const sum = new DataView(bytes.buffer, bytes.byteOffset + end).getUint32(0, true);
    return sum === checksum(bytes, end) ? new PacketReader(new DataView(bytes.buffer, bytes.byteOffset, end)) : null;
  }

  get left(): number {
    return this.view.byteLength - this.at;
  }

  u8(): number {
    return this.view.getUint8(this.take(1));
  }

  i8(): number {
    return this.view.getInt8(this.take(1));
  }

  u16(): number {
    return this.view.getUint16(this.take(2), true);
  }

  i16(): number {
    return this.view.getInt16(this.take(2), true);
  }

  u24(): number {
    return this.u16() | (this.u8() << 16);
  }

  u32(): number {
    return this.view.getUint32(this.take(4), true);
  }

  i32(): number {
    return this.view.getInt32(this.take(4), true);
  }

  /** A copy, since a transport may reuse its buffer. */
  bytes(length: number): Uint8Array {
    return new Uint8Array(this.view.buffer, this.view.byteOffset + this.take(length), length).slice();
  }

  /** A count, and then that many items. */
  list<Item>(readItem: () => Item): Item[] {
    const items: Item[] = [];
    for (let left = this.u24(); left > 0; left--) items.push(readItem());
    return items;
  }

  private take(length: number): number {
    if (length > this.left) throw new RangeError('This packet is cut short.');
    this.at += length;
    return this.at - length;
  }
}
