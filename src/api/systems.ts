// Lets a game put a pass of its own between ours.
import { type QueryTerm, query } from 'bitecs';
import { isPossiblePlace } from '../../components/limits';
import { Vec3 } from '../../math/vec3';
import type { Simulation } from '../../systems/context/simulation';
import { Feature } from '../../systems/context/tick';
import { enterFrame, leaveFrame } from '../../systems/prepare/frames';
import { modeEntrySystem } from '../../systems/prepare/mode-entry';
import { sanitizeSettings } from '../../systems/prepare/sanitize';
import { type Check, callable, checkOptions, oneOf, reject } from '../options/checks';
import { MAX_SYSTEMS } from '../profiler/meter';
import { type CharacterWorld, runtimeOf } from '../runtime/runtime';
import { type Pass, type Schedule, SYSTEM_NAMES } from '../schedule/passes';

const PLACES = ['input', 'velocity', 'sweep-and-slide', 'floor', 'rotation'] as const;
export type SystemName = (typeof PLACES)[number];

export type SystemOptions = ({ before: SystemName } | { after: SystemName }) & {
  /** What the profiler calls it. */
  name: string;
  /** It runs for the characters that match this bitECS query, and keeps them on the calling thread. */
  query: QueryTerm[];
  /**
   * Gets some of those characters at a time. `seconds[eid]` is how much time each is being moved through: the
   * sub-step from after `velocity` to after `floor`, and otherwise what is left of the tick or, at its end, all of it.
   */
  run(eids: Uint32Array, seconds: Float64Array): void;
};

const checkName: Check = (name, value) => {
  if (typeof value !== 'string' || !value) reject(name, 'some text', value);
};
const checkQuery: Check = (name, value) => {
  if (!Array.isArray(value) || value.length === 0 || !value.every(Boolean)) reject(name, 'a list of components', value);
};
const CHECKS = { name: checkName, query: checkQuery, before: oneOf(...PLACES), after: oneOf(...PLACES), run: callable };

const v = new Vec3();

export class GameSystem implements Pass {
  readonly name: string;
  readonly needs = Feature.GameCode;
  /** 1 for each entity that matched the query as the tick began. */
  readonly matches: Uint8Array;

  private readonly anchor: SystemName;
  private readonly follows: boolean;
  private readonly seconds: Float64Array;
  /** What each of `eids` had before the game's code ran: the velocity in its own frame, the position in the world. */
  private readonly kept: { velocity: Vec3; position: Vec3 }[] = [];
  private eids = new Uint32Array(0);

  constructor(
    private readonly world: CharacterWorld,
    private readonly options: SystemOptions,
    readonly slot: number,
    rows: number,
    private readonly failures: unknown[],
  ) {
    const { before, after } = options as { before?: SystemName; after?: SystemName };
    if (!before === !after) throw new TypeError('addSystem needs exactly one of before and after.');
    this.name = options.name;
    this.anchor = (before ?? after) as SystemName;
    this.follows = after !== undefined;
    this.matches = new Uint8Array(rows);
    this.seconds = new Float64Array(rows);
  }

  match(): void {
    this.matches.fill(0);
    const found = query(this.world, this.options.query);
    for (let i = 0; i < found.length; i++) this.matches[found[i]] = 1;
  }

  insertInto(schedule: Schedule): Schedule {
    const insert = (passes: readonly Pass[]): readonly Pass[] => {
      let at = passes.findIndex(({ name }) => name === this.anchor);
      if (at < 0) return passes;
      // Systems in the same place run in the order in which they were added.
      if (this.follows) for (at++; passes[at] instanceof GameSystem && (passes[at] as GameSystem).follows; ) at++;
      return [...passes.slice(0, at), this, ...passes.slice(at)];
    };
    return {
      ...schedule,
      before: insert(schedule.before),
      round: insert(schedule.round),
      after: insert(schedule.after),
    };
  }

  run = (sim: Simulation, ids: Uint32Array, begin: number, end: number): void => {
    if (this.eids.length < end - begin) this.eids = new Uint32Array(end - begin);
    let count = 0;
    for (let i = begin; i < end; i++) if (this.matches[ids[i]] !== 0) this.eids[count++] = ids[i];
    if (count === 0) return;
    for (let i = 0; i < count; i++) this.handOver(sim, i);
    try {
      this.options.run(this.eids.slice(0, count), this.seconds);
    } catch (error) {
      this.failures.push(error);
    }
    for (let i = 0; i < count; i++) this.takeBack(sim, i);
    modeEntrySystem(sim, this.eids, 0, count);
  };

  /** Whether a move has been proposed and not yet made. */
  private get isMidMove(): boolean {
    return this.anchor === (this.follows ? 'velocity' : 'sweep-and-slide');
  }

  private handOver({ components: c, mover, tick }: Simulation, i: number): void {
    const id = this.eids[i];
    const { anchor, follows } = this;
    this.kept[i] ??= { velocity: new Vec3(), position: new Vec3() };
    this.kept[i].velocity.load(c.Velocity, id);
    leaveFrame(mover, id);
    this.kept[i].position.load(c.Position, id);
    if (anchor === 'input' || anchor === 'rotation') this.seconds[id] = tick.seconds;
    else this.seconds[id] = anchor === 'velocity' && !follows ? c.TickState.timeLeft[id] : c.TickState.seconds[id];
  }

  /** The game may have written anything. */
  private takeBack({ components: c, mover }: Simulation, i: number): void {
    const id = this.eids[i];
    const { velocity, position } = this.kept[i];
    v.load(c.Position, id);
    const possible = isPossiblePlace(c.Position, id);
    if (!possible) position.store(c.Position, id);
    const placed = possible && !v.equals(position);
    sanitizeSettings(mover, id);
    enterFrame(mover, id);
    if (placed) {
      // It has not crossed the volumes between there and here.
      v.load(c.Position, id);
      v.store(c.VolumePathStart, id);
    }
    c.Last.sleepVersion[id] = 0;
    if (!this.isMidMove) return;
    const seconds = c.TickState.seconds[id];
    c.ProposedMove.x[id] += (c.Velocity.x[id] - velocity.x) * seconds;
    c.ProposedMove.y[id] += c.FloorState.grounded[id] ? 0 : (c.Velocity.y[id] - velocity.y) * seconds;
    c.ProposedMove.z[id] += (c.Velocity.z[id] - velocity.z) * seconds;
  }
}

/** Puts a game's own pass into every tick. Returns a function that takes it out again. */
export function addSystem(world: CharacterWorld, options: SystemOptions): () => void {
  const runtime = runtimeOf(world);
  checkOptions('addSystem', options, CHECKS);
  for (const key of ['name', 'query', 'run'] as const) CHECKS[key](key, options[key]);
  const { systemNames } = runtime;
  if (SYSTEM_NAMES.includes(options.name))
    reject('name', "other than that of one of the package's own systems", options.name);
  if (!systemNames.includes(options.name) && systemNames.length === MAX_SYSTEMS) {
    throw new RangeError(
      `A world has room for ${MAX_SYSTEMS - SYSTEM_NAMES.length} differently named systems of its own.`,
    );
  }
  const slot = systemNames.includes(options.name) ? systemNames.indexOf(options.name) : systemNames.length;
  const system = new GameSystem(world, { ...options }, slot, runtime.settings.highestId + 1, runtime.failures);
  systemNames[slot] = options.name;
  runtime.gameSystems = [...runtime.gameSystems, system];
  runtime.reschedule();
  return () => {
    runtime.gameSystems = runtime.gameSystems.filter((other) => other !== system);
    runtime.reschedule();
  };
}
