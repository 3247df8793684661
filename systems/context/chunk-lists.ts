// Which characters each chunk holds in this tick, and which of them are in the current round of sub-steps.
// The lists are in shared memory, because a chunk may go to another thread in each stage.
import type { Allocate } from '../../collision/allocate';
import { CHUNK } from './tick';

// A chunk's record fills a cache line, since two threads may be writing neighbouring records.
const END = 0;
const ACTIVE_END = 1;
const FEATURES = 2;
/** Only in the first record: how many chunks this tick has. */
const COUNT = 3;
const STRIDE = 16;

export interface ChunkListData {
  readonly all: Uint32Array;
  readonly active: Uint32Array;
  readonly records: Int32Array;
}

export const chunksFor = (characters: number): number => Math.ceil(characters / CHUNK);

export function createChunkListData(rows: number, allocate: Allocate): ChunkListData {
  return {
    all: new Uint32Array(allocate(rows * 4)),
    active: new Uint32Array(allocate(rows * 4)),
    records: new Int32Array(allocate(chunksFor(rows) * STRIDE * 4)),
  };
}

/** A chunk's part of either list begins at `beginOf(chunk)`. */
export class ChunkLists {
  readonly all: Uint32Array;
  /** The characters that are awake and have time left. */
  readonly active: Uint32Array;
  private readonly records: Int32Array;

  constructor({ all, active, records }: ChunkListData) {
    this.all = all;
    this.active = active;
    this.records = records;
  }

  /** Begins a tick with these characters. */
  fill(ids: Uint32Array, count: number): void {
    const { all } = this;
    for (let i = 0; i < count; i++) all[i] = ids[i];
    this.records[COUNT] = chunksFor(count);
    for (let chunk = 0; chunk < this.count; chunk++) {
      this.setEnd(chunk, Math.min(this.beginOf(chunk + 1), count));
      this.setActiveEnd(chunk, this.beginOf(chunk));
      this.setFeatures(chunk, 0);
    }
  }

  get count(): number {
    return this.records[COUNT];
  }

  beginOf(chunk: number): number {
    return chunk * CHUNK;
  }

  chunkAt(begin: number): number {
    return (begin / CHUNK) | 0;
  }

  endOf(chunk: number): number {
    return this.records[chunk * STRIDE + END];
  }

  setEnd(chunk: number, end: number): void {
    this.records[chunk * STRIDE + END] = end;
  }

  activeEndOf(chunk: number): number {
    return this.records[chunk * STRIDE + ACTIVE_END];
  }

  setActiveEnd(chunk: number, end: number): void {
    this.records[chunk * STRIDE + ACTIVE_END] = end;
  }

  /** Makes the characters whose `asleep` is 0 a chunk's active ones. Returns where they end. */
  listAwake(chunk: number, asleep: Uint8Array): number {
    const { all, active } = this;
    let activeEnd = this.beginOf(chunk);
    for (let i = activeEnd, end = this.endOf(chunk); i < end; i++) {
      active[activeEnd] = all[i];
      activeEnd += 1 - asleep[all[i]];
    }
    this.setActiveEnd(chunk, activeEnd);
    return activeEnd;
  }

  /** Takes out of a chunk's lists the characters whose `present` is 0. */
  dropAbsent(chunk: number, present: Uint8Array): void {
    const begin = this.beginOf(chunk);
    this.setEnd(chunk, keepPresent(this.all, begin, this.endOf(chunk), present));
    this.setActiveEnd(chunk, keepPresent(this.active, begin, this.activeEndOf(chunk), present));
  }

  /** The `Feature` bits that the passes have found in a chunk so far. */
  featuresOf(chunk: number): number {
    return this.records[chunk * STRIDE + FEATURES];
  }

  setFeatures(chunk: number, features: number): void {
    this.records[chunk * STRIDE + FEATURES] = features;
  }

  /** The `Feature` bits of any chunk. */
  get features(): number {
    let features = 0;
    for (let chunk = 0; chunk < this.count; chunk++) features |= this.featuresOf(chunk);
    return features;
  }

  hasActive(chunk: number): boolean {
    return this.activeEndOf(chunk) > this.beginOf(chunk);
  }

  get anyActive(): boolean {
    for (let chunk = 0; chunk < this.count; chunk++) if (this.hasActive(chunk)) return true;
    return false;
  }
}

function keepPresent(ids: Uint32Array, begin: number, end: number, present: Uint8Array): number {
  let kept = begin;
  for (let i = begin; i < end; i++) if (present[ids[i]] !== 0) ids[kept++] = ids[i];
  return kept;
}
