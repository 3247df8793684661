import type { Level } from '../collision/level';
import type { Components } from '../components';
import { HitLog } from '../components/hit-log';
import type { Profile } from '../components/profile';
import { Mover } from './motion/mover';

/** Everything that the systems read and write. It knows nothing of bitECS. */
export class Simulation {
  /** The length of the tick that is being run. */
  seconds = 0;
  /** Which round of sub-steps is being run, from 0. */
  round = 0;
  /** How far through the last tick poses are drawn. At 1 they are drawn exactly. */
  blend = 1;
  readonly hitLog: HitLog;
  readonly mover: Mover;

  constructor(
    readonly components: Components,
    readonly profiles: Profile[],
    readonly level: Level,
  ) {
    this.hitLog = new HitLog(components.Position.x.length);
    this.mover = new Mover(level.probe, components, profiles, this.hitLog);
  }
}

/** One pass over the characters `ids[begin]` to `ids[end - 1]`. It writes only their rows. */
export type System = (sim: Simulation, ids: Uint32Array, begin: number, end: number) => void;
