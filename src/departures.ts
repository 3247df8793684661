// Cuts the ties between characters and the colliders, volumes and characters that are gone.
import { Vec3 } from '../collision/vec3';
import { EventBuffer, EventType } from '../components/events';
import type { Simulation } from '../systems/simulation';
import type { Roster } from './roster';

const position = new Vec3();
const still = new Vec3();

export class Departures {
  /** Overlaps that ended between ticks. The next tick reports them. */
  private readonly waiting = new EventBuffer(new Float64Array(0), Infinity);

  constructor(private readonly sim: Simulation) {}

  characterLeft(id: number): void {
    if (this.sim.tick.traced === id) this.sim.tick.traced = 0;
    while (this.sim.overlaps.count(id) > 0) this.endOverlap(id, 0);
  }

  /** Runs as a tick begins. A recycled id must not pass for the entity that had it before. */
  settle({ ids, count }: Roster, removed: Set<number>): void {
    const { overlaps, components, events } = this.sim;
    for (let i = 0; removed.size > 0 && i < count; i++) {
      const id = ids[i];
      if (removed.has(components.FloorState.collider[id])) components.FloorState.collider[id] = 0;
      for (let index = overlaps.count(id) - 1; index >= 0; index--) {
        if (removed.has(overlaps.at(id, index))) this.endOverlap(id, index);
      }
    }
    if (removed.size > 0) removed.clear();
    events.append(this.waiting.rows, 0, this.waiting.count);
    this.waiting.clear();
  }

  private endOverlap(id: number, index: number): void {
    const { overlaps, components } = this.sim;
    position.load(components.Last, id);
    this.waiting.add(EventType.OverlapEnd, id, overlaps.at(id, index), position, still);
    overlaps.remove(id, index);
  }
}
