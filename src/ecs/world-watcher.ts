import type { World } from 'bitecs';
import { epochOf, onReset, type Unsubscribe } from './internals';

/** Keeps a set of bitECS observers on a world, and subscribes them again after each `resetWorld`. */
export class WorldWatcher {
  private epoch: object | null = null;
  private subscriptions: Unsubscribe[] = [];

  constructor(
    private readonly world: World,
    private readonly subscribe: () => Unsubscribe[],
  ) {}

  /** Subscribes the observers, unless the world still has them. Throws if the world has been deleted. */
  ensure(): void {
    const epoch = epochOf(this.world);
    if (epoch !== this.epoch) this.restart(epoch);
  }

  stop(): void {
    for (const unsubscribe of this.subscriptions.splice(0)) unsubscribe();
  }

  private restart(epoch: object | undefined): void {
    if (!epoch) throw new Error('This world has been deleted.');
    this.stop();
    this.epoch = epoch;
    this.subscriptions = [onReset(this.world, () => this.ensure()), ...this.subscribe()];
  }
}
