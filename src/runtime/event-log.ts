// Keeps events readable while a game runs between ticks: the last tick's for `beforeTick`, and none with a recycled id.

import type { World } from 'bitecs';
import { EventBuffer, EventField } from '../../components/events';
import { incarnationOf, PrivateQuery, type Unsubscribe } from '../ecs/internals';

/** Ticks for which a removal is remembered. Its last event is made by the next tick, and read before the one after. */
const REMOVAL_TICKS = 2;

interface Removal {
  readonly incarnation: object | undefined;
  readonly tick: number;
}

export class EventLog {
  /** True while a game's `beforeTick` runs. */
  isBeforeTick = false;
  /** The events of an earlier frame's last tick, until the next tick begins. */
  private readonly carried = new EventBuffer(new Float64Array(0), Infinity);
  /** Where the last tick's events begin in `events`, or -1 if that tick was in an earlier frame. */
  private tickBegin = -1;
  private ticks = 0;
  /** The characters and shapes that have gone, and that events may still name. */
  private readonly removals = new Map<number, Removal>();

  constructor(
    private readonly world: World,
    private readonly events: EventBuffer,
  ) {}

  /** Observes the world for entities that lose one of some tags. */
  watch(tags: object[]): Unsubscribe[] {
    const queries = tags.map((tag) => new PrivateQuery(this.world, [tag], { onRemove: (id) => this.noteRemoval(id) }));
    return queries.map((query) => () => query.dispose());
  }

  noteRemoval(id: number): void {
    // If the id has left before, the events that name it may be of that earlier owner.
    const { incarnation = incarnationOf(this.world, id) } = this.removals.get(id) ?? {};
    this.removals.set(id, { incarnation, tick: this.ticks });
  }

  /** Begins a step or an update. With `carry`, the last tick's events stay readable in `beforeTick`. */
  beginFrame(carry: boolean): void {
    const { events, carried } = this;
    if (carry && this.tickBegin >= 0) carried.append(events.rows, this.tickBegin, events.count);
    this.tickBegin = -1;
    events.clear();
    if (this.removals.size === 0) return;
    for (const [id, { tick }] of this.removals) if (this.ticks - tick >= REMOVAL_TICKS) this.removals.delete(id);
  }

  /**
   * Begins a tick, once the queued events are in the buffer.
   * From here on, events that name a recycled id are of its new owner.
   */
  beginTick(firstEvent: number): void {
    this.carried.clear();
    this.tickBegin = firstEvent;
    this.ticks++;
    if (this.removals.size === 0) return;
    const recycled = this.findRecycled();
    hide(this.events, recycled);
    for (const id of recycled) this.removals.delete(id);
  }

  /** Makes events name nobody where they named an entity whose id now belongs to another. */
  hideRecycled(): void {
    if (this.removals.size === 0) return;
    const recycled = this.findRecycled();
    hide(this.events, recycled);
    hide(this.carried, recycled);
  }

  /** The buffer that `readEvents` reads by default, and the index from which. */
  get unread(): [EventBuffer, number] {
    if (!this.isBeforeTick) return [this.events, 0];
    return this.tickBegin < 0 ? [this.carried, 0] : [this.events, this.tickBegin];
  }

  private findRecycled(): Set<number> {
    const recycled = new Set<number>();
    for (const [id, { incarnation }] of this.removals) {
      const present = incarnationOf(this.world, id);
      if (present !== undefined && present !== incarnation) recycled.add(id);
    }
    return recycled;
  }
}

function hide({ rows, count }: EventBuffer, ids: Set<number>): void {
  for (let at = 0; ids.size > 0 && at < count * EventField.stride; at += EventField.stride) {
    if (ids.has(rows[at + EventField.entity])) rows[at + EventField.entity] = 0;
    if (ids.has(rows[at + EventField.other])) rows[at + EventField.other] = 0;
  }
}
