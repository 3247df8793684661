// Lets a game put a pass of its own between ours.

import { type QueryTerm, query } from 'bitecs';
import { type Check, callable, checkOptions, copyOptions, oneOf, reject } from '../options/checks';
import { MAX_SYSTEMS } from '../profiler/meter';
import { GameSystem, REPLACEABLE, SYSTEM_PLACES, type SystemName } from '../runtime/game-system';
import { type CharacterWorld, runtimeOf } from '../runtime/runtime';
import { SYSTEM_NAMES } from '../schedule/passes';

export type SystemOptions = ({ before: SystemName } | { after: SystemName } | { instead: 'velocity' | 'rotation' }) & {
  /** What the profiler calls the system. */
  name: string;
  /** The system runs for the characters that match this bitECS query. */
  query: QueryTerm[];
  /**
   * Runs on the calling thread. `eids` is reused, so copy what you keep. `seconds[eid]` is how much time each is being
   * moved through: the sub-step from `velocity` to after `floor`, what is left of the tick before `velocity`, and
   * otherwise the whole tick.
   */
  run(eids: Uint32Array, seconds: Float64Array): void;
};

const checkName: Check = (name, value) => {
  if (typeof value !== 'string' || !value) reject(name, 'some text', value);
};
const checkQuery: Check = (name, value) => {
  if (!Array.isArray(value) || value.length === 0 || value.some((term) => term !== Object(term)))
    reject(name, 'a list of components', value);
};
const PLACE_CHECKS = {
  before: oneOf(...SYSTEM_PLACES),
  after: oneOf(...SYSTEM_PLACES),
  instead: oneOf(...Object.keys(REPLACEABLE)),
};
const CHECKS = { name: checkName, query: checkQuery, ...PLACE_CHECKS, run: callable };

/** Puts a game's own pass into every tick. Returns a function that removes the pass. */
export function addSystem(world: CharacterWorld, options: SystemOptions): () => void {
  const runtime = runtimeOf(world);
  checkOptions('addSystem', options, CHECKS);
  for (const key of ['name', 'query', 'run'] as const) CHECKS[key](key, options[key]);
  const place = copyOptions(options, PLACE_CHECKS);
  if (Object.keys(place).length !== 1) throw new TypeError('addSystem needs exactly one of before, after and instead.');
  const { systemNames } = runtime;
  // Only these names are reserved, so that a release can add a pass without refusing a game's system of the same name.
  if (SYSTEM_PLACES.some((name) => name === options.name))
    reject('name', "other than that of one of the package's own systems", options.name);
  if (!systemNames.includes(options.name) && systemNames.length === MAX_SYSTEMS) {
    throw new RangeError(
      `A world has room for ${MAX_SYSTEMS - SYSTEM_NAMES.length} differently named systems of its own.`,
    );
  }
  const timer = systemNames.includes(options.name) ? systemNames.indexOf(options.name) : systemNames.length;
  const terms = options.query;
  const system = new GameSystem(
    { ...place, run: options.run.bind(options), match: () => query(world, terms) },
    timer,
    runtime.settings.highestId + 1,
  );
  systemNames[timer] = options.name;
  runtime.gameSystems = [...runtime.gameSystems, system].sort((a, b) => a.place - b.place || a.rank - b.rank);
  return () => runtime.removeGameSystem(system);
}
