// The two packets: inputs from a client, and updates from the authority. Numbers are little-endian.
import { INPUT_BYTES } from './input';
import { RECORD_BYTES } from './record';

const INPUTS = 0xc1;
const UPDATE = 0xc2;

/** A packet repeats the inputs that have not been acknowledged, up to this many, so a lost one costs nothing. */
export const MOST_INPUTS = 32;

interface InputPacket {
  /** Counts the times that the client has set its clock, so that it can tell which of them an echo is about. */
  readonly era: number;
  /** The tick of the latest update that it has. */
  readonly acknowledged: number;
  /** The tick of its last input. */
  readonly tick: number;
  readonly inputs: Uint8Array[];
}

const INPUT_HEADER = 10;

export function encodeInputs({ era, acknowledged, tick, inputs }: InputPacket): Uint8Array {
  const bytes = new Uint8Array(INPUT_HEADER + inputs.length * INPUT_BYTES);
  const view = new DataView(bytes.buffer);
  bytes.set([INPUTS, era]);
  view.setUint32(2, acknowledged, true);
  view.setUint32(6, tick, true);
  for (const [i, input] of inputs.entries()) bytes.set(input, INPUT_HEADER + i * INPUT_BYTES);
  return bytes;
}

/** Null for anything that is no such packet. */
export function decodeInputs(bytes: unknown): InputPacket | null {
  if (!(bytes instanceof Uint8Array) || bytes[0] !== INPUTS) return null;
  const count = (bytes.length - INPUT_HEADER) / INPUT_BYTES;
  if (!Number.isInteger(count) || count < 0 || count > MOST_INPUTS) return null;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  // Copies, since a transport may reuse its buffer. Node's Buffer does not copy on slice.
  const inputs = Array.from({ length: count }, (_, i) =>
    Uint8Array.from(bytes.subarray(INPUT_HEADER + i * INPUT_BYTES, INPUT_HEADER + (i + 1) * INPUT_BYTES)),
  );
  return { era: bytes[1], acknowledged: view.getUint32(2, true), tick: view.getUint32(6, true), inputs };
}

export interface UpdatePacket {
  /** The tick that it is the end of. */
  readonly tick: number;
  /** The era of the client's latest packet, or 0, and by how many ticks that came early. */
  readonly era: number;
  readonly slack: number;
  /** The client's own character, and all of its state. */
  readonly own: number;
  readonly state: Uint8Array;
  readonly removed: number[];
  /** The other characters that have changed since the tick that the client acknowledged. */
  readonly records: Uint8Array[];
}

const UPDATE_HEADER = 22;

export function encodeUpdate({ tick, era, slack, own, state, removed, records }: UpdatePacket): Uint8Array {
  const firstRecord = UPDATE_HEADER + state.length + 4 * removed.length;
  const bytes = new Uint8Array(firstRecord + records.length * RECORD_BYTES);
  const view = new DataView(bytes.buffer);
  bytes.set([UPDATE, era]);
  for (const [i, value] of [tick, slack, own, state.length, removed.length].entries())
    view.setInt32(2 + 4 * i, value, true);
  bytes.set(state, UPDATE_HEADER);
  for (const [i, id] of removed.entries()) view.setUint32(UPDATE_HEADER + state.length + 4 * i, id, true);
  for (const [i, record] of records.entries()) bytes.set(record, firstRecord + i * RECORD_BYTES);
  return bytes;
}

export function decodeUpdate(bytes: Uint8Array): UpdatePacket {
  const fail = (): never => {
    throw new RangeError('These bytes are not a whole update from an authority.');
  };
  if (!(bytes instanceof Uint8Array) || bytes[0] !== UPDATE || bytes.length < UPDATE_HEADER) fail();
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [tick, slack, own, stateLength, removals] = [0, 1, 2, 3, 4].map((i) => view.getUint32(2 + 4 * i, true));
  const firstRecord = UPDATE_HEADER + stateLength + 4 * removals;
  const count = (bytes.length - firstRecord) / RECORD_BYTES;
  if (!Number.isInteger(count) || count < 0) fail();
  return {
    tick,
    era: bytes[1],
    slack: slack | 0,
    own,
    state: Uint8Array.from(bytes.subarray(UPDATE_HEADER, UPDATE_HEADER + stateLength)),
    removed: Array.from({ length: removals }, (_, i) => view.getUint32(UPDATE_HEADER + stateLength + 4 * i, true)),
    records: Array.from({ length: count }, (_, i) =>
      bytes.subarray(firstRecord + i * RECORD_BYTES, firstRecord + (i + 1) * RECORD_BYTES),
    ),
  };
}
