// Remembers where characters have stood still. No update names a character at rest, so a rewind finds its pose here.
import type { CharacterRecord, RecordTable } from '../wire/record';
import type { Base } from '../wire/update-packet';
import type { Riders } from './riders';

/** Ticks. A shorter rest is not kept, since the updates that a rewind reads reach back twice as far. */
export const MIN_REST = 15;

export interface Rest {
  /** The ticks of the first snapshot that had this record, and of the first that had another, or `Infinity`. */
  readonly since: number;
  until: number;
  readonly record: CharacterRecord;
  readonly base: Base | null;
}

export class Rests {
  /** By entity id, oldest first. */
  private readonly lists: Rest[][] = [];
  /** By entity id: 1 while the last of the list goes on. */
  private readonly resting: Uint8Array;

  constructor(
    capacity: number,
    private readonly records: RecordTable,
    private readonly riders: Riders,
    private readonly ticksKept: number,
  ) {
    this.resting = new Uint8Array(capacity);
  }

  /** Takes a character's part in the snapshot of `tick`. Its record last changed at `changedAt`. */
  update(eid: number, tick: number, changedAt: number): void {
    const isResting = tick - changedAt >= MIN_REST ? 1 : 0;
    if (isResting === this.resting[eid]) return;
    this.resting[eid] = isResting;
    this.lists[eid] ??= [];
    const rests = this.lists[eid];
    if (isResting) {
      const record = this.records.recordOf(eid);
      rests.push({ since: changedAt, until: Infinity, record, base: this.riders.baseOf(eid) });
      while (rests[0].until < tick - this.ticksKept) rests.shift();
    } else {
      rests[rests.length - 1].until = tick;
    }
  }

  /** The rest that a character was in at a past tick, if any. */
  at(eid: number, tick: number): Rest | undefined {
    return this.lists[eid]?.find(({ since, until }) => since <= tick && tick < until);
  }
}
