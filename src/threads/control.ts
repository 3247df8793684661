// The shared words through which the calling thread hands a stage's chunks to its workers.
//
// One word says how many chunks are unclaimed and which epoch of settings they need. A thread claims a chunk by
// counting that down, and only then reads the job, which cannot change until its chunk is done.

import type { Allocate } from '../../collision/allocate';
import type { Tick } from '../../systems/context/tick';
import type { Stage } from '../schedule/chunks';

// The words that every thread writes are on two cache lines of their own.
const OFFER = 0;
/** Workers take chunks from the back and the calling thread from the front, so each tends to get its own again. */
const BACK = 1;
const DONE = 16;
const FAILED = 17;
const STARTED = 18;
const FIRST = 32;
const END = 33;
const ROUND = 34;
const STAGE_FLAGS = 35;
const FEATURES = 36;
const VERSION = 37;
const MODES = 38;
const TRACED = 39;
const SECONDS = 40;
/** Counts the stages offered. */
const SERIAL = 42;
/** For each chunk: the thread that ran it, where its events begin and end there, and how many were dropped. */
const CHUNKS = 48;
const CHUNK_STRIDE = 4;

const COUNT_BITS = 16;
const COUNT_MASK = (1 << COUNT_BITS) - 1;
const EPOCH_MASK = 0x7fff;

/** Polls before a worker sleeps. They cover the gap between two stages, which is shorter than a wake-up. */
const SPINS = 20_000;

export enum Offer {
  Taken = 0,
  None = 1,
  Stale = 2,
}

export const createControlBuffer = (chunks: number, allocate: Allocate): ArrayBufferLike =>
  allocate((CHUNKS + chunks * CHUNK_STRIDE) * 4);

export class Control {
  private readonly words: Int32Array;
  private readonly seconds: Float64Array;

  constructor(readonly buffer: ArrayBufferLike) {
    this.words = new Int32Array(buffer);
    this.seconds = new Float64Array(buffer, SECONDS * 4, 1);
  }

  offer(stage: Stage, chunks: number, epoch: number, tick: Tick): void {
    const { words } = this;
    words[SERIAL]++;
    words[FIRST] = stage.first;
    words[END] = stage.end;
    words[ROUND] = stage.round;
    words[STAGE_FLAGS] = stage.flags;
    words[FEATURES] = tick.features;
    words[VERSION] = tick.version;
    words[MODES] = tick.modes;
    words[TRACED] = tick.traced;
    this.seconds[0] = tick.seconds;
    Atomics.store(words, BACK, chunks);
    Atomics.store(words, DONE, 0);
    Atomics.store(words, OFFER, ((epoch & EPOCH_MASK) << COUNT_BITS) | chunks);
    Atomics.notify(words, OFFER);
  }

  /** Tries to claim one chunk. Without `wanted`, only checks the epoch. */
  claim(epoch: number, wanted: boolean): Offer {
    const { words } = this;
    for (;;) {
      const offer = Atomics.load(words, OFFER);
      if (offer >> COUNT_BITS !== (epoch & EPOCH_MASK)) return Offer.Stale;
      if ((offer & COUNT_MASK) === 0 || !wanted) return Offer.None;
      if (Atomics.compareExchange(words, OFFER, offer, offer - 1) === offer) return Offer.Taken;
    }
  }

  /** For a worker with a claim: copies the job. */
  readJob(stage: Stage, tick: Tick): void {
    const { words } = this;
    stage.first = words[FIRST];
    stage.end = words[END];
    stage.round = words[ROUND];
    stage.flags = words[STAGE_FLAGS];
    tick.features = words[FEATURES];
    tick.version = words[VERSION];
    tick.modes = words[MODES];
    tick.traced = words[TRACED];
    tick.seconds = this.seconds[0];
  }

  takeFromBack(): number {
    return Atomics.sub(this.words, BACK, 1) - 1;
  }

  /** For a worker: returns when there may be something to claim. */
  waitForOffer(epoch: number): void {
    const idle = (epoch & EPOCH_MASK) << COUNT_BITS;
    for (let i = 0; i < SPINS; i++) if (Atomics.load(this.words, OFFER) !== idle) return;
    Atomics.wait(this.words, OFFER, idle);
  }

  /** Tells the workers that their settings are out of date, or with a negative epoch that they are to stop. */
  announce(epoch: number): void {
    Atomics.store(this.words, OFFER, epoch < 0 ? -1 << COUNT_BITS : (epoch & EPOCH_MASK) << COUNT_BITS);
    Atomics.notify(this.words, OFFER);
  }

  finish(chunk: number, thread: number, firstEvent: number, lastEvent: number, dropped: number): void {
    const { words } = this;
    const at = CHUNKS + chunk * CHUNK_STRIDE;
    words[at] = thread;
    words[at + 1] = firstEvent;
    words[at + 2] = lastEvent;
    words[at + 3] = dropped;
    Atomics.add(words, DONE, 1);
  }

  threadOf(chunk: number): number {
    return this.words[CHUNKS + chunk * CHUNK_STRIDE];
  }

  firstEventOf(chunk: number): number {
    return this.words[CHUNKS + chunk * CHUNK_STRIDE + 1];
  }

  lastEventOf(chunk: number): number {
    return this.words[CHUNKS + chunk * CHUNK_STRIDE + 2];
  }

  droppedOf(chunk: number): number {
    return this.words[CHUNKS + chunk * CHUNK_STRIDE + 3];
  }

  get serial(): number {
    return Atomics.load(this.words, SERIAL);
  }

  get done(): number {
    return Atomics.load(this.words, DONE);
  }

  get started(): number {
    return Atomics.load(this.words, STARTED);
  }

  noteStart(): void {
    Atomics.add(this.words, STARTED, 1);
  }

  get failed(): boolean {
    return Atomics.load(this.words, FAILED) !== 0;
  }

  fail(): void {
    Atomics.store(this.words, FAILED, 1);
  }
}
