// One client's inputs, from their arrival to their ticks.
import { guessInput, INPUT_BYTES, viewLagOf } from '../wire/input';
import type { InputPacket } from '../wire/input-packet';

/** Ticks. Inputs for further ahead are dropped, which bounds what a client can make the authority keep. */
const HORIZON = 128;
/** Ticks for which a silent client's character carries on as it was, before it stops. */
const PATIENCE = 15;

export class InputQueue {
  /** The era of the client's latest packet, and by how many ticks that packet came early. */
  era = 0;
  slack = 0;
  /** The moment at which the client was showing the others, as it gave the last input that was taken. */
  viewTick = 0;

  private readonly waiting = new Map<number, Uint8Array>();
  private last: Uint8Array = new Uint8Array(INPUT_BYTES);
  private missed = 0;
  private newest = 0;

  add({ era, tick: lastTick, inputs }: InputPacket, nextTick: number): void {
    if (era !== this.era || lastTick > this.newest) {
      this.era = era;
      this.newest = lastTick;
      this.slack = lastTick - nextTick;
    }
    for (const [i, input] of inputs.entries()) {
      const tick = lastTick - inputs.length + 1 + i;
      if (tick >= nextTick && tick < nextTick + HORIZON && !this.waiting.has(tick)) this.waiting.set(tick, input);
    }
  }

  /** The input for a tick, or a guess if none has come. Call this for every tick in turn. */
  take(tick: number): Uint8Array {
    const sent = this.waiting.get(tick);
    this.waiting.delete(tick);
    this.missed = sent ? 0 : this.missed + 1;
    this.last = sent ?? guessInput(this.last, this.missed > PATIENCE);
    this.viewTick = tick - viewLagOf(this.last);
    return this.last;
  }

  /** An input without movement or presses, which looks where the last input did. */
  idle(): Uint8Array {
    return guessInput(this.last, true);
  }
}
