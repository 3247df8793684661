// Ends the overlaps of removed characters and volumes, and clears references to removed colliders.

import { EventBuffer, EventField, EventType } from '../../components/events';
import { Vec3 } from '../../math/vec3';
import type { Simulation } from '../../systems/context/simulation';
import { Feature } from '../../systems/context/tick';
import type { Registry } from './registry';

const position = new Vec3();
const still = new Vec3();

export class RemovalQueue {
  /** Overlaps that ended between ticks. The next tick reports them. */
  private readonly waiting = new EventBuffer(new Float64Array(0), Infinity);

  constructor(private readonly sim: Simulation) {}

  /** Stops a running tick from moving the character. An entity that gets the same id starts with the next tick. */
  characterLeft(id: number): void {
    const { tick, components } = this.sim;
    if (tick.traced === id) tick.traced = 0;
    components.TickState.present[id] = 0;
    tick.features |= Feature.Removals;
    this.endOverlaps(id);
  }

  /** Begins a tick: clears references to the `removed` shapes, and reports the queued `OverlapEnd` events. */
  beginTick(registry: Registry, removed: Set<number>): void {
    this.clearReferences(registry, removed);
    this.sim.events.append(this.waiting.rows, 0, this.waiting.count);
    this.waiting.clear();
  }

  /** Clears floors and overlaps that name a `removed` shape, since bitECS may recycle its id. Empties `removed`. */
  clearReferences({ ids, count }: Registry, removed: Set<number>): void {
    const { overlaps, components } = this.sim;
    for (let i = 0; removed.size > 0 && i < count; i++) {
      const id = ids[i];
      if (removed.has(components.FloorState.collider[id])) components.FloorState.collider[id] = 0;
      if (removed.has(components.Crush.collider[id])) components.Crush.collider[id] = 0;
      if (removed.has(components.Rest.collider[id])) components.Rest.collider[id] = 0;
      for (let index = overlaps.count(id) - 1; index >= 0; index--) {
        if (removed.has(overlaps.at(id, index))) this.endOverlap(id, index);
      }
    }
    if (removed.size > 0) removed.clear();
  }

  /** Drops the queued `OverlapEnd` of each overlap that `loadState` has restored. */
  withdrawRestored(): void {
    const { waiting } = this;
    if (waiting.count === 0) return;
    const { count } = waiting;
    const rows = waiting.rows.slice(0, count * EventField.stride);
    waiting.clear();
    for (let at = 0; at < rows.length; at += EventField.stride) {
      const id = rows[at + EventField.entity];
      const volume = rows[at + EventField.other];
      if (this.isIn(id, volume)) continue;
      position.read(rows, at + EventField.point);
      waiting.add(EventType.OverlapEnd, id, volume, position, still);
    }
  }

  private isIn(id: number, volume: number): boolean {
    const { overlaps } = this.sim;
    for (let index = 0; index < overlaps.count(id); index++) if (overlaps.at(id, index) === volume) return true;
    return false;
  }

  private endOverlaps(id: number): void {
    while (this.sim.overlaps.count(id) > 0) this.endOverlap(id, 0);
  }

  private endOverlap(id: number, index: number): void {
    const { overlaps, components } = this.sim;
    position.load(components.Last, id);
    this.waiting.add(EventType.OverlapEnd, id, overlaps.at(id, index), position, still);
    overlaps.remove(id, index);
  }
}
