// What happened in a tick, as rows of numbers in one typed array.
import type { Vec3 } from '../math/vec3';

/** The kinds of event. `CharacterEvent` has the fields of each. */
export const EventType = {
  Hit: 1,
  OverlapBegin: 2,
  OverlapEnd: 3,
  Landed: 4,
  LeftLedge: 5,
  Apex: 6,
  ModeChanged: 7,
  Stuck: 8,
  Crushed: 9,
  Moved: 10,
  Impulse: 11,
  Rested: 12,
  /** A decision about the character that `traceCharacter` chose. */
  Trace: 13,
  Jumped: 14,
  MotionEnded: 15,
  Arrived: 16,
  NoPath: 17,
} as const;
export type EventType = (typeof EventType)[keyof typeof EventType];

/** Where each number is in an event's row. A point and a vector take three each. */
export const EventField = { type: 0, entity: 1, other: 2, point: 3, vector: 6, value: 9, stride: 10 } as const;

const { stride: STRIDE } = EventField;

export class EventBuffer {
  count = 0;
  /** Events that did not fit. */
  dropped = 0;
  /** The next event's `value`, which returns to zero after each event. A field, so that V8 never boxes the number. */
  value = 0;

  constructor(
    public rows: Float64Array,
    /** The most events that the buffer grows to hold. */
    private readonly limit: number,
  ) {}

  clear(): void {
    this.count = 0;
    this.dropped = 0;
  }

  add(type: EventType, entity: number, other: number, point: Vec3, vector: Vec3): void {
    const at = this.count * STRIDE;
    if (at < this.rows.length || this.grow()) {
      const { rows } = this;
      rows[at + EventField.type] = type;
      rows[at + EventField.entity] = entity;
      rows[at + EventField.other] = other;
      point.write(rows, at + EventField.point);
      vector.write(rows, at + EventField.vector);
      rows[at + EventField.value] = this.value;
      this.count++;
    } else {
      this.dropped++;
    }
    this.value = 0;
  }

  /** Adds some of another buffer's rows. */
  append(source: Float64Array, begin: number, end: number): void {
    while ((this.count + end - begin) * STRIDE > this.rows.length && this.grow());
    const fitting = Math.min(end - begin, this.rows.length / STRIDE - this.count);
    const { rows } = this;
    for (let i = 0, to = this.count * STRIDE, from = begin * STRIDE; i < fitting * STRIDE; i++)
      rows[to + i] = source[from + i];
    this.count += fitting;
    this.dropped += end - begin - fitting;
  }

  private grow(): boolean {
    const capacity = this.rows.length / STRIDE;
    if (capacity >= this.limit) return false;
    const larger = new Float64Array(Math.min(2 * capacity + 64, this.limit) * STRIDE);
    larger.set(this.rows);
    this.rows = larger;
    return true;
  }
}
