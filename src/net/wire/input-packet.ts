// The packet from a client: its latest inputs, and which updates it has.
import { FRAME_BYTES, PacketReader, PacketWriter } from './bytes';
import { INPUT_BYTES } from './input';

const KIND = 0xc3;
const FIXED_BYTES = FRAME_BYTES + 16;

/** A packet repeats the inputs that have not been acknowledged, up to this many, so a lost one costs nothing. */
export const MAX_INPUTS = 32;

/** The updates that a client has taken, by their ticks. */
export interface Receipt {
  /** The serial number of the seat that sent them. */
  readonly seat: number;
  readonly latest: number;
  /** Bit `n` stands for the tick `n` before `latest`. */
  readonly bits: number;
}

export const NO_RECEIPT: Receipt = { seat: 0, latest: 0, bits: 0 };
const RECEIPT_TICKS = 32;

export function addToReceipt({ seat, latest, bits }: Receipt, update: { seat: number; tick: number }): Receipt {
  const gap = update.tick - latest;
  const kept = update.seat === seat && gap < RECEIPT_TICKS ? bits << gap : 0;
  return { seat: update.seat, latest: update.tick, bits: kept | 1 };
}

export function isInReceipt({ latest, bits }: Receipt, tick: number): boolean {
  const age = latest - tick;
  return age >= 0 && age < RECEIPT_TICKS && ((bits >>> age) & 1) === 1;
}

export interface InputPacket {
  /** Counts the times that the client has set its clock, so that the client can ignore reports about an earlier setting. */
  readonly era: number;
  /** The client's `delay`, on which the poses that it shows depend. */
  readonly delay: number;
  readonly receipt: Receipt;
  /** The tick of the last input. */
  readonly tick: number;
  readonly inputs: Uint8Array[];
}

export function encodeInputs({ era, delay, receipt, tick, inputs }: InputPacket): Uint8Array {
  const out = new PacketWriter(KIND, FIXED_BYTES + inputs.length * INPUT_BYTES);
  out.int8(era);
  out.int8(delay);
  out.int16(receipt.seat);
  out.int32(receipt.latest);
  out.int32(receipt.bits);
  out.int32(tick);
  for (const input of inputs) out.bytes(input);
  return out.finish();
}

/** Null for anything that is no such packet. */
export function decodeInputs(bytes: unknown): InputPacket | null {
  const input = PacketReader.open(bytes, KIND, FIXED_BYTES + MAX_INPUTS * INPUT_BYTES);
  if (!input) return null;
  const count = (FRAME_BYTES + input.left - FIXED_BYTES) / INPUT_BYTES;
  if (!Number.isInteger(count) || count < 0) return null;
  return {
    era: input.u8(),
    delay: input.u8(),
    receipt: { seat: input.u16(), latest: input.u32(), bits: input.i32() },
    tick: input.u32(),
    inputs: Array.from({ length: count }, () => input.bytes(INPUT_BYTES)),
  };
}
