import { type Components, VISIBLE } from '../../components';
import { releaseV8Constants } from '../../math/v8-constants';
import { checkWorld } from '../ecs/checks';
import { between, checkOptions, flag, reject, wholeBetween } from '../options/checks';
import { type CharacterWorld, findRuntime, RUNTIME, Runtime } from '../runtime/runtime';
import { checkTransform, rowsOf, type Transform } from '../runtime/transform';
import { checkSharedMemory } from '../threads/pool';

export interface WorldOptions {
  /** The highest entity id that the game will use, counting all its entities and not only characters. */
  maxEntities: number;
  /** The length of a tick, in seconds. The default is 1/60. */
  tick?: number | undefined;
  /** The most ticks that `updateCharacters` runs in one frame. Time beyond that is dropped. The default is 8. */
  maxTicksPerFrame?: number | undefined;
  /** How many threads step the characters, counting the calling one. The default is 1. */
  threads?: number | undefined;
  /** Seconds without progress after which a step gives up on its workers and throws. The default is 5. */
  workerDeadline?: number | undefined;
  /** With threads: the memory to reserve for colliders, of which a triangle takes about 250 bytes. The default is 900 MB. */
  maxLevelBytes?: number | undefined;
  /** The most events to keep from one step or frame. The rest are counted as dropped. */
  maxEvents?: number | undefined;
  /** The game's own position and rotation, which are written after each step or update and never read. */
  transform?: Transform | undefined;
  /** Step with no fast path, cache, sleep, skipped pass or worker: the same results, slowly, to check them against. */
  reference?: boolean | undefined;
}

/** The entities' collision caches are one block, and the kernel's allocator has no block over 1 GB. */
const MAX_ENTITIES = 1_100_000;

/** The default `maxEvents`, which would fill 4 GB. The buffer grows only as needed. */
const MAX_EVENTS = 50_000_000;

/** With the characters' share this stays near 1 GB. iOS is reported to refuse a shared memory of 2 GB. */
const DEFAULT_LEVEL_BYTES = 900e6;
/** The kernel's own tables and each thread's scratch come out of the level's share. */
const MIN_LEVEL_BYTES = 16e6;

const CHECKS = {
  maxEntities: wholeBetween(1, MAX_ENTITIES),
  tick: between(1e-4, 10),
  maxTicksPerFrame: wholeBetween(1, 1e6),
  threads: wholeBetween(1, 256),
  workerDeadline: between(0.01, 3600),
  maxLevelBytes: wholeBetween(MIN_LEVEL_BYTES, 2 ** 32),
  maxEvents: wholeBetween(0, MAX_EVENTS),
  transform: checkTransform,
  reference: flag,
};

/** Adds `world.characters`, the components of this world's characters. */
export function withCharacters<W extends object>(world: W, options: WorldOptions): W & CharacterWorld {
  checkWorld(world);
  checkOptions('withCharacters', options, CHECKS);
  const {
    maxEntities,
    tick = 1 / 60,
    maxTicksPerFrame = 8,
    maxEvents = MAX_EVENTS,
    threads = 1,
    workerDeadline = 5,
    maxLevelBytes = DEFAULT_LEVEL_BYTES,
    transform,
    reference = false,
  } = options;
  CHECKS.maxEntities('maxEntities', maxEntities);
  if (threads > 1) checkSharedMemory();
  const rows = rowsOf(transform);
  if (rows < maxEntities) reject("The length of transform's columns", `at least maxEntities, ${maxEntities}`, rows);

  const runtime = new Runtime(world, {
    highestId: Math.min(maxEntities, rows - 1),
    tick,
    maxTicksPerFrame,
    maxEvents,
    threads: reference ? 1 : threads,
    workerDeadline,
    maxLevelBytes,
    transform,
  });
  runtime.sim.tick.reference = reference;
  const visible = Object.keys(VISIBLE).map((name) => [name, runtime.components[name as keyof Components]]);
  Object.assign(world, {
    characters: {
      ...Object.fromEntries(visible),
      Collider: runtime.colliders.Collider,
      Volume: runtime.colliders.Volume,
    },
  });
  Object.defineProperty(world, RUNTIME, { value: runtime, configurable: true });
  runtime.watcher.ensure();
  return world as W & CharacterWorld;
}

/** Removes `world.characters`, stops the workers and lets go of the memory. A second call does nothing. */
export function disposeCharacters(world: CharacterWorld): void {
  const runtime = findRuntime(world);
  if (!runtime) return;
  if (runtime.ticking) throw new Error('A world cannot be disposed of during its own tick.');
  runtime.disposed = true;
  runtime.pool?.crew.stop();
  releaseV8Constants(runtime.level.owner);
  // The released arrays serve the next world. A call that is still under way, such as a replay, must not write there.
  Object.assign(runtime.sim, { components: runtime.components });
  runtime.watcher.stop();
  Reflect.deleteProperty(world, RUNTIME);
  Reflect.deleteProperty(world, 'characters');
}
