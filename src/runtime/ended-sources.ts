import { EventBuffer, EventField } from '../../components/events';
import type { Simulation } from '../../systems/context/simulation';

/** The `MotionEnded` events of sources that a game has ended, which wait for the next tick. */
export class EndedSources {
  readonly events = new EventBuffer(new Float64Array(0), Infinity);

  /** Leaves out the sources that a load has brought back. */
  report(sim: Simulation): void {
    const { rows, count } = this.events;
    for (let i = 0; i < count; i++) {
      const id = rows[i * EventField.stride + EventField.entity];
      const ended = rows[i * EventField.stride + EventField.value];
      if (!isRunning(sim, id, ended)) sim.events.append(rows, i, i + 1);
    }
    this.events.clear();
  }
}

function isRunning({ sources }: Simulation, id: number, serial: number): boolean {
  for (let i = 0; i < sources.length; i++) if (sources[i].serial[id] === serial) return true;
  return false;
}
