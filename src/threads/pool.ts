// The calling thread's side of running chunks on workers.

import type { Level } from '../../collision/level';
import { EventField } from '../../components/events';
import type { Profile } from '../../components/profile';
import { chunksFor } from '../../systems/context/chunk-lists';
import type { Simulation } from '../../systems/context/simulation';
import type { ChunkRunner } from '../schedule/chunks';
import { Timer } from '../schedule/passes';
import { Control, createControlBuffer, Offer } from './control';
import type { Setup, Update } from './messages';
import { spawn, type Thread } from './spawn';

/** Events that a worker can hold in one stage. Memory that it does not reach is never committed. */
const WORKER_EVENTS = 1 << 17;
/** Polls of the workers' progress between two readings of the clock. */
const SPINS_PER_CLOCK = 1 << 20;

export const allocateShared = (bytes: number): SharedArrayBuffer => new SharedArrayBuffer(bytes);

export function checkSharedMemory(): void {
  if (typeof SharedArrayBuffer !== 'undefined' && globalThis.crossOriginIsolated !== false) return;
  throw new Error(
    'Threads need shared memory, which this page does not have. Serve it with the headers ' +
      '"Cross-Origin-Opener-Policy: same-origin" and "Cross-Origin-Embedder-Policy: require-corp".',
  );
}

/** The worker threads. A crew refers to nothing of the world, so that a world which is dropped can be collected. */
class Crew {
  readonly threads: Thread[] = [];
  stopped = false;
  failure: { cause: unknown } | undefined;

  constructor(readonly control: Control) {}

  async start(setups: Setup[]): Promise<void> {
    try {
      const { WORKER_SOURCE } = await import('./worker.generated');
      for (const setup of this.stopped ? [] : setups) {
        const thread = spawn(WORKER_SOURCE, (cause) => this.lose(cause));
        this.threads.push(thread);
        thread.postMessage(setup);
      }
    } catch (cause) {
      this.lose(cause);
    }
  }

  lose(cause: unknown): void {
    if (!this.stopped) this.failure = { cause };
    this.stop();
  }

  stop(): void {
    this.stopped = true;
    this.control.announce(-1);
    for (const thread of this.threads.splice(0)) thread.terminate();
  }
}

const abandoned = new FinalizationRegistry<Crew>((crew) => crew.stop());

export class Pool {
  readonly crew: Crew;
  /** Each worker's share of a profile, while one is being taken. */
  private meters: Update['meter'][] = [];
  private epoch = 0;
  private stale = true;
  private readonly posted: Profile[] = [];
  private postedNavMesh: unknown;
  private readonly control: Control;
  private readonly workerEvents: Float64Array[];

  constructor(
    readonly workers: number,
    /** Seconds without progress after which the workers are given up. */
    private readonly deadline: number,
    level: Level,
    private readonly sim: Simulation,
    private readonly runner: ChunkRunner,
  ) {
    this.control = new Control(createControlBuffer(chunksFor(sim.chunks.all.length), allocateShared));
    this.workerEvents = Array.from(
      { length: workers },
      () => new Float64Array(allocateShared(WORKER_EVENTS * EventField.stride * 8)),
    );
    this.crew = new Crew(this.control);
    abandoned.register(this, this.crew);
    const { buffer: control } = this.control;
    void this.crew.start(
      this.workerEvents.map((events, i) => ({
        thread: i + 1,
        kernel: level.link(),
        store: sim.store,
        control,
        events,
      })),
    );
  }

  get isStarting(): boolean {
    return !this.crew.stopped && this.control.started < this.workers;
  }

  /** Notes that a profile, a mode or a goal has been added or changed. */
  noteChange(): void {
    this.stale = true;
  }

  setMeters(meters: Update['meter'][]): void {
    this.meters = meters;
    this.stale = true;
  }

  throwIfBroken(): void {
    const { failure } = this.crew;
    if (!failure) return;
    throw new Error(
      'A worker thread has died or stopped answering, and the others have been stopped. ' +
        'The world must be reloaded with loadState, or disposed of.',
      failure,
    );
  }

  /** After a reload, the world goes on without workers. */
  clearFailure(): void {
    this.crew.failure = undefined;
  }

  /** Returns when every chunk has been run, by whichever threads were there to take it. */
  run(chunks: number): void {
    const { control, sim, runner } = this;
    const { events } = sim;
    if (this.crew.threads.length === 0) {
      for (let chunk = 0; chunk < chunks; chunk++) runner.run(chunk);
      return;
    }
    if (this.stale || this.postedNavMesh !== sim.tick.navMesh) this.postUpdate();
    control.offer(runner.stage, chunks, this.epoch, sim.tick);
    let chunk = 0;
    // The calling thread's chunks are the first ones, so their events are in order already.
    while (control.claim(this.epoch, true) === Offer.Taken) runner.run(chunk++);
    runner.meter?.start();
    this.waitFor(chunks - chunk);
    runner.meter?.lap(Timer.Waiting);
    for (; chunk < chunks; chunk++) {
      events.append(
        this.workerEvents[control.threadOf(chunk) - 1],
        control.firstEventOf(chunk),
        control.lastEventOf(chunk),
      );
      events.dropped += control.droppedOf(chunk);
    }
    runner.meter?.lap(Timer.Events);
  }

  private postUpdate(): void {
    const { sim, posted } = this;
    const profiles = [...sim.profiles.entries()].filter(([index, profile]) => posted[index] !== profile);
    for (const [index, profile] of profiles) posted[index] = profile;
    this.postedNavMesh = sim.tick.navMesh;
    this.stale = false;
    this.control.announce(++this.epoch);
    for (const [i, thread] of this.crew.threads.entries()) {
      const update: Update = {
        epoch: this.epoch,
        profiles,
        modeStates: sim.modeStates,
        navData: sim.tick.navMesh?.data ?? null,
        goals: sim.goals,
        meter: this.meters[i] ?? null,
      };
      thread.postMessage(update);
    }
  }

  /** Spins until the workers have finished. A page's main thread may not block, and the wait is at most one chunk. */
  private waitFor(chunks: number): void {
    const { control } = this;
    let seen = -1;
    let since = 0;
    for (let spins = 1; control.done < chunks; spins = (spins + 1) % SPINS_PER_CLOCK) {
      if (spins !== 0) continue;
      if (control.done !== seen) since = performance.now();
      seen = control.done;
      if (!control.failed && performance.now() - since < this.deadline * 1000) continue;
      this.crew.lose(new Error(control.failed ? 'It threw an error.' : `It made no progress for ${this.deadline} s.`));
      this.throwIfBroken();
    }
  }
}
