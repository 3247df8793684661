// Everything that the package keeps for one world, and the checked ways for the API to reach that.

import type { Allocate } from '../../collision/allocate';
import { Level, type Mesh } from '../../collision/level';
import type { Components, PublicComponents } from '../../components';
import type { Columns } from '../../components/columns';
import { EventBuffer } from '../../components/events';
import type { Profile } from '../../components/profile';
import type { Schema } from '../../components/schema';
import { Mover } from '../../systems/context/mover';
import { createStore, Simulation } from '../../systems/context/simulation';
import { Feature } from '../../systems/context/tick';
import { ColliderSet } from '../colliders/collider-set';
import { checkExists } from '../ecs/checks';
import { checkHasRow, Registry } from '../ecs/registry';
import { RemovalQueue } from '../ecs/removal-queue';
import { WorldWatcher } from '../ecs/world-watcher';
import { GoalSet } from '../goals/goal-set';
import { describe } from '../options/checks';
import { createProfile } from '../options/profile';
import type { Recording } from '../profiler/recording';
import { ChunkRunner } from '../schedule/chunks';
import { SYSTEM_NAMES } from '../schedule/passes';
import { allocateShared, Pool } from '../threads/pool';
import { CharacterIndex } from './character-index';
import { EndedSources } from './ended-sources';
import { EventLog } from './event-log';
import type { GameSystem } from './game-system';
import { Piercing } from './piercing';
import { SaveLayout } from './save-layout';
import type { Transform } from './transform';

export type CharacterComponents = PublicComponents & {
  /** Marks the entities that `addCollider` has given a shape. */
  readonly Collider: object;
  /** Marks the entities that `addVolume` has given a shape. */
  readonly Volume: object;
};

/** A bitECS world that has been through `withCharacters`. */
export interface CharacterWorld {
  readonly characters: CharacterComponents;
}

export interface WorldSettings {
  readonly highestId: number;
  readonly tick: number;
  readonly maxTicksPerFrame: number;
  readonly maxEvents: number;
  readonly threads: number;
  readonly workerDeadline: number;
  readonly maxLevelBytes: number;
  readonly transform: Transform | undefined;
}

/** Shared by every copy of this package, so that a program can mix `import` and `require`. */
export const RUNTIME = Symbol.for('bitecs-character');

export interface TickObserver {
  /** Runs before each tick, and may change anything. */
  before?: (() => void) | undefined;
  /** Runs after each tick, with the index of the tick's first event. */
  after?: ((firstEvent: number) => void) | undefined;
}

export class Runtime {
  readonly components: Components;
  readonly level: Level;
  readonly sim: Simulation;
  /** For queries, which a game may make while the simulation's own mover is at work. */
  readonly spareMover: Mover;
  readonly registry: Registry;
  readonly characterIndex: CharacterIndex;
  /** Null until a profile has `piercesCharacters`. */
  piercing: Piercing | null = null;
  readonly eventLog: EventLog;
  readonly colliders: ColliderSet;
  readonly goals: GoalSet;
  readonly removals: RemovalQueue;
  readonly endedSources = new EndedSources();
  readonly watcher: WorldWatcher;
  readonly runner: ChunkRunner;
  readonly pool: Pool | null;
  readonly allocate: Allocate;
  /** What `saveState` writes of each character. */
  readonly saveLayout: SaveLayout;
  readonly meshes = new Map<object, Mesh | null>();
  readonly customModes: { schema: Schema; columns: Columns<Schema>; step: (id: number) => void }[] = [];
  gameSystems: readonly GameSystem[] = [];
  /** What the profiler calls each `Pass.timer`. */
  readonly systemNames = [...SYSTEM_NAMES];
  recording: Recording | null = null;
  observers: readonly TickObserver[] = [];
  /** What the game's own code has thrown during this step or update. The ticks finish first. */
  readonly failures: unknown[] = [];
  /** True during a step or an update, including its callbacks. */
  stepping = false;
  /** True while the schedule runs, including the game's systems and modes. */
  ticking = false;
  disposed = false;
  /** True inside `withPoses`, when the columns are not the characters' own. */
  posing = false;
  /** `Feature` bits that the profiles ask for. */
  profileFeatures = 0;
  /** Frame time that no tick has used yet. */
  accumulated = 0;
  /** Whether `Previous` holds the poses before the last tick. */
  canInterpolate = false;

  constructor(
    world: object,
    readonly settings: WorldSettings,
  ) {
    const rows = settings.highestId + 1;
    const threaded = settings.threads > 1;
    const allocate: Allocate = threaded ? allocateShared : (bytes) => new ArrayBuffer(bytes);
    const level = new Level(rows, threaded ? settings.maxLevelBytes : null);
    const store = createStore(rows, allocate);
    const events = new EventBuffer(new Float64Array(0), settings.maxEvents);
    this.allocate = allocate;
    this.level = level;
    this.sim = new Simulation(store, events, level.createProbe(), createProfile({}), level.owner);
    const { components } = store;
    this.components = components;
    this.spareMover = new Mover(level.createProbe(), this.sim);
    this.runner = new ChunkRunner(this.sim);
    this.pool = threaded ? new Pool(settings.threads - 1, settings.workerDeadline, level, this.sim, this.runner) : null;
    this.saveLayout = new SaveLayout(components);
    this.removals = new RemovalQueue(this.sim);
    this.registry = new Registry(world, components, settings.highestId, {
      onLeave: (id, restarts) => {
        this.removals.characterLeft(id);
        this.goals.characterLeft(id);
        this.eventLog.noteRemoval(id);
        if (!restarts) this.colliders.noteRemoval(id);
      },
      onChange: (id) => this.characterIndex.touch(id),
    });
    this.characterIndex = new CharacterIndex(this.sim, this.registry);
    this.eventLog = new EventLog(world, events);
    this.colliders = new ColliderSet(
      world,
      level,
      components,
      this.sim.tick,
      this.sim.changes,
      () => this.ticking,
      (id) => this.registry.has(id),
    );
    this.goals = new GoalSet(this.sim, this.colliders, allocate, () => this.pool?.noteChange());
    this.watcher = new WorldWatcher(world, () => [
      ...this.registry.watch(),
      ...this.colliders.watch(),
      ...this.eventLog.watch([this.colliders.Collider, this.colliders.Volume]),
    ]);
  }

  /** Returns the profile's number. */
  setProfile(index: number, profile: Profile): number {
    if (profile.name !== null && this.sim.profiles.some(({ name }, other) => name === profile.name && other !== index))
      throw new RangeError(`This world has a profile named ${describe(profile.name)} already.`);
    if (index in this.sim.profiles) this.characterIndex.invalidate();
    if (profile.piercesCharacters) this.piercing ??= new Piercing(this.sim, this.registry, this.characterIndex);
    this.sim.profiles[index] = profile;
    this.profileFeatures = 0;
    for (const { moveEvents, avoidance, standsOnCharacters } of this.sim.profiles) {
      this.profileFeatures |=
        (moveEvents ? Feature.MoveEvents : 0) |
        (avoidance ? Feature.Avoidance : 0) |
        (standsOnCharacters ? Feature.Riders : 0);
    }
    this.pool?.noteChange();
    return index;
  }

  removeGameSystem(system: GameSystem): void {
    this.gameSystems = this.gameSystems.filter((other) => other !== system);
    // With no system left, no tick would clear the claims.
    if (this.gameSystems.length === 0) this.components.TickState.claims.fill(0);
  }

  /** Takes the `failures` from an index on, and throws the first of those. */
  throwFailure(first: number): void {
    if (this.failures.length > first) throw this.failures.splice(first)[0];
  }
}

export function findRuntime(world: unknown): Runtime | undefined {
  return (world as { [RUNTIME]?: Runtime } | undefined)?.[RUNTIME];
}

export function runtimeOf(world: CharacterWorld): Runtime {
  const runtime = findRuntime(world);
  if (!runtime)
    throw new TypeError(
      'This world has no characters: pass it to withCharacters first, and not after disposeCharacters.',
    );
  runtime.watcher.ensure();
  return runtime;
}

/** The runtime, for a call that is not allowed during a tick or inside `withPoses`. */
export function runtimeAtRest(world: CharacterWorld): Runtime {
  const runtime = runtimeOf(world);
  if (runtime.ticking) throw new Error('This cannot be done during a tick, from a mode or a system.');
  if (runtime.posing) throw new Error('This cannot be done inside withPoses or a rewind.');
  return runtime;
}

/** The runtime of a world in which `eid` exists and has rows. */
export function runtimeForEntity(world: CharacterWorld, eid: number): Runtime {
  const runtime = runtimeOf(world);
  checkExists(world, eid);
  checkHasRow(eid, runtime.settings.highestId);
  return runtime;
}

export function runtimeForCharacter(world: CharacterWorld, eid: number): Runtime {
  const runtime = runtimeOf(world);
  if (typeof eid !== 'number' || !runtime.registry.has(eid))
    throw new RangeError(`Entity ${describe(eid)} is no character. Use addCharacter first.`);
  return runtime;
}
