// The authority's record of every character, stamped with the tick at which it last changed.
import { query } from 'bitecs';
import type { CharacterWorld } from 'bitecs-character';
import { RECORD_BYTES, writeRecord } from './record';

interface Entry {
  /** Null once the character is gone. */
  record: Uint8Array | null;
  changedAt: number;
  seenAt: number;
}

export class Ledger {
  private readonly entries = new Map<number, Entry>();
  private readonly scratch = new Uint8Array(RECORD_BYTES);
  private readonly view = new DataView(this.scratch.buffer);
  private tick = -1;

  constructor(private readonly world: CharacterWorld) {}

  /** Looks at the world, once for each tick that anyone is sent. */
  update(tick: number): void {
    if (tick === this.tick) return;
    this.tick = tick;
    const { characters: c } = this.world;
    const { scratch, entries } = this;
    for (const eid of query(this.world, [
      c.Position,
      c.Velocity,
      c.Rotation,
      c.Capsule,
      c.FloorState,
      c.MovementMode,
      c.Input,
    ])) {
      writeRecord(this.view, c, eid);
      const entry = entries.get(eid);
      if (entry?.record?.every((byte, i) => byte === scratch[i])) entry.seenAt = tick;
      else entries.set(eid, { record: scratch.slice(), changedAt: tick, seenAt: tick });
    }
    for (const entry of entries.values()) {
      if (entry.record && entry.seenAt !== tick) Object.assign(entry, { record: null, changedAt: tick });
    }
  }

  /** Everything that has changed after a tick, but for one character. */
  since(tick: number, except: number): { records: Uint8Array[]; removed: number[] } {
    const changes = { records: [] as Uint8Array[], removed: [] as number[] };
    for (const [eid, { record, changedAt }] of this.entries) {
      if (changedAt <= tick || eid === except) continue;
      if (record) changes.records.push(record);
      else changes.removed.push(eid);
    }
    return changes;
  }
}
