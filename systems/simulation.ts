import type { Probe } from '../collision/probe';
import type { Components } from '../components';
import type { EventBuffer } from '../components/events';
import type { Overlaps } from '../components/overlaps';
import type { Profile } from '../components/profile';
import { Mover } from './motion/mover';
import { Tick } from './motion/tick';

/** Everything that the systems of one thread read and write. It knows nothing of bitECS. */
export class Simulation {
  readonly tick = new Tick();
  /** Which round of sub-steps is being run, from 0. */
  round = 0;
  /** The tick's `Feature` bits, and those that earlier systems have found in the chunk that is being run. */
  features = 0;
  /** How far through the last tick poses are drawn. At 1 they are drawn exactly. */
  blend = 1;
  readonly mover: Mover;

  constructor(
    readonly components: Components,
    readonly overlaps: Overlaps,
    readonly profiles: Profile[],
    readonly events: EventBuffer,
    probe: Probe,
  ) {
    this.mover = new Mover(probe, components, profiles, events, this.tick);
  }
}

/** One pass over the characters `ids[begin]` to `ids[end - 1]`. It writes only their rows. */
export type System = (sim: Simulation, ids: Uint32Array, begin: number, end: number) => void;
