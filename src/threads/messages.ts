// What the calling thread posts to a worker.

import type { KernelLink } from '../../collision/level';
import type { NavData } from '../../collision/nav/nav-mesh';
import type { Profile } from '../../components/profile';
import type { GoalView } from '../../systems/context/goal';
import type { ModeState } from '../../systems/context/mover';
import type { Store } from '../../systems/context/simulation';

/** The first message. */
export interface Setup {
  readonly thread: number;
  readonly kernel: KernelLink;
  readonly store: Store;
  readonly control: ArrayBufferLike;
  readonly events: Float64Array;
}

/** What has changed that is not in shared memory. A worker takes no chunk until it has the latest. */
export interface Update {
  readonly epoch: number;
  /** The profiles that are new or changed, by number. */
  readonly profiles: [number, Profile][];
  readonly modeStates: readonly ModeState[];
  readonly navData: NavData | null;
  readonly goals: Map<number, GoalView>;
  readonly meter: { numbers: Float64Array; began: number } | null;
}
