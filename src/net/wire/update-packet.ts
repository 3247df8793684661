// The packet from the authority: a header, the client's own state, and then lists of shapes, removals, bases and records.
import { FRAME_BYTES, ID_BYTES, PacketReader, PacketWriter } from './bytes';
import { type CharacterRecord, readRecord, STEPS_PER_METRE, toSteps } from './record';

const KIND = 0xc4;
/** The header, the state's length, and the lengths of the four lists. */
const FIXED_BYTES = FRAME_BYTES + 26 + 3 + 4 * 3;
const SHAPE_BYTES = ID_BYTES + 4;
export const REMOVAL_BYTES = ID_BYTES;
export const BASE_BYTES = SHAPE_BYTES + 3 * 4 + 4 * 3;
/** An i24 for each part of a base's rotation, which keeps a rider 1 km from the pivot within a millimetre. */
const ROTATION_STEPS = 0x7fffff;

/** One of the authority's colliders or volumes. */
export interface ShapeRef {
  readonly id: number;
  readonly fingerprint: number;
}

/** A platform that someone rides, at the update's tick. */
export interface Base extends ShapeRef {
  readonly position: number[];
  readonly rotation: number[];
}

export interface UpdateHead {
  /** The sending seat's serial number. A client that is given a new seat forgets what the last one told it. */
  readonly seat: number;
  /** The tick that the update is the end of. */
  readonly tick: number;
  /** The era of the client's latest packet, or 0, and by how many ticks that came early. */
  readonly era: number;
  readonly slack: number;
  /** The client's own character, or 0 if it has none, and all of that character's state. */
  readonly own: number;
  readonly state: Uint8Array;
  /** The shapes that `state` refers to. */
  readonly shapes: ShapeRef[];
}

/** What one update says of the other characters, ready to be written. */
export interface Selection {
  /** What near positions are measured from. */
  readonly origin: Int32Array;
  readonly removed: Uint32Array;
  readonly bases: Base[];
  readonly sent: Uint32Array;
  /** Of all the removals, bases and records. */
  readonly bytes: number;
  writeRecord(out: PacketWriter, id: number): void;
}

export interface Update extends UpdateHead {
  readonly removed: number[];
  readonly bases: Base[];
  readonly records: CharacterRecord[];
}

/** The length of an update that says nothing of other characters. */
export const bytesOfHead = ({ state, shapes }: UpdateHead): number =>
  FIXED_BYTES + state.length + shapes.length * SHAPE_BYTES;

export function encodeUpdate(head: UpdateHead, others: Selection): Uint8Array {
  const out = new PacketWriter(KIND, bytesOfHead(head) + others.bytes);
  out.int16(head.seat);
  out.int32(head.tick);
  out.int8(head.era);
  out.int32(head.slack);
  out.int24(head.own);
  for (const steps of others.origin) out.int32(steps);
  out.int24(head.state.length);
  out.bytes(head.state);

  out.int24(head.shapes.length);
  for (const shape of head.shapes) writeShape(out, shape);
  out.int24(others.removed.length);
  for (const id of others.removed) out.int24(id);
  out.int24(others.bases.length);
  for (const base of others.bases) writeBase(out, base);
  out.int24(others.sent.length);
  for (let i = 0; i < others.sent.length; i++) others.writeRecord(out, others.sent[i]);
  return out.finish();
}

export function decodeUpdate(bytes: Uint8Array): Update {
  const input = PacketReader.open(bytes, KIND);
  if (!input) throw new RangeError('These bytes are not a whole, undamaged update from an authority of this release.');
  const head = { seat: input.u16(), tick: input.u32(), era: input.u8(), slack: input.i32(), own: input.u24() };
  const origin = [input.i32(), input.i32(), input.i32()];
  return {
    ...head,
    state: input.bytes(input.u24()),
    shapes: input.list(() => readShape(input)),
    removed: input.list(() => input.u24()),
    bases: input.list(() => readBase(input)),
    records: input.list(() => readRecord(input, origin)),
  };
}

function writeShape(out: PacketWriter, { id, fingerprint }: ShapeRef): void {
  out.int24(id);
  out.int32(fingerprint);
}

const readShape = (input: PacketReader): ShapeRef => ({ id: input.u24(), fingerprint: input.u32() });

function writeBase(out: PacketWriter, base: Base): void {
  writeShape(out, base);
  for (const metres of base.position) out.int32(toSteps(metres));
  for (const part of base.rotation) out.int24(Math.round(part * ROTATION_STEPS));
}

const readBase = (input: PacketReader): Base => ({
  ...readShape(input),
  position: Array.from({ length: 3 }, () => input.i32() / STEPS_PER_METRE),
  rotation: Array.from({ length: 4 }, () => ((input.u24() << 8) >> 8) / ROTATION_STEPS),
});
