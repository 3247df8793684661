// Runs one tick of a world.
import { FIRST_CUSTOM_MODE } from '../../components/movement-mode';
import { Feature, IN_GRID } from '../../systems/context/tick';
import { chunksFor, Phase } from '../schedule/chunks';
import { Slot } from '../schedule/passes';
import type { Runtime } from './runtime';

/** `ticksLeft` is the time from the start of this tick to the end of the frame, in ticks. */
export function runTick(runtime: Runtime, ticksLeft: number): void {
  const { sim, registry, colliders, runner } = runtime;
  runner.meter?.start();
  runtime.removals.settle(registry, colliders.removed);
  sim.tick.features = colliders.advance(ticksLeft) | runtime.profileFeatures | (sim.tick.navMesh ? Feature.NavMesh : 0);
  arrange(runtime, registry.ids, registry.count);
  runner.meter?.lap(Slot.Colliders);
  runPhases(runtime);
}

/** Runs the characters that have been arranged. `between` may add to the snapshot before anyone reads it. */
export function runPhases(runtime: Runtime, between?: () => void): void {
  runtime.ticking = true;
  try {
    runPhase(runtime, Phase.Prepare);
    linkGrid(runtime);
    between?.();
    runPhase(runtime, Phase.Move);
  } finally {
    runtime.ticking = false;
    runtime.removals.endTick(runtime.registry);
  }
}

/** Sets the order of the tick. Those that need the game's code come last, and stay on this thread. */
export function arrange(runtime: Runtime, ids: Uint32Array, count: number): void {
  const { runner, gameSystems, customModes } = runtime;
  const { order } = runtime.sim.store;
  for (let i = 0; i < gameSystems.length; i++) gameSystems[i].match();
  const anyGameCode = gameSystems.length > 0 || customModes.length > 0;
  let placed = 0;
  for (let i = 0; i < count; i++) if (!anyGameCode || !needsGameCode(runtime, ids[i])) order[placed++] = ids[i];
  runner.portable = placed;
  for (let i = 0; placed < count; i++) if (needsGameCode(runtime, ids[i])) order[placed++] = ids[i];
  runner.count = count;
}

function needsGameCode({ components: { MovementMode, Last }, gameSystems }: Runtime, id: number): boolean {
  if (MovementMode.mode[id] >= FIRST_CUSTOM_MODE || Last.mode[id] >= FIRST_CUSTOM_MODE) return true;
  for (let i = 0; i < gameSystems.length; i++) if (gameSystems[i].matches[id] !== 0) return true;
  return false;
}

/** The game's code runs only when the workers are done, so it may do anything to the level. */
function runPhase({ runner, pool }: Runtime, phase: number): void {
  const portable = chunksFor(runner.portable);
  const shared = pool !== null && portable > 1;
  if (shared) pool.run(phase, portable);
  for (let chunk = shared ? portable : 0; chunk < runner.chunks; chunk++) runner.run(phase, chunk);
}

function linkGrid({ runner, sim: { grid, store } }: Runtime): void {
  runner.meter?.start();
  let features = 0;
  for (let chunk = 0; chunk < runner.chunks; chunk++) features |= store.chunkFeatures[chunk];
  if ((features & IN_GRID) === 0) return;
  grid.clear(runner.count);
  for (let chunk = 0; chunk < runner.chunks; chunk++) {
    if ((store.chunkFeatures[chunk] & IN_GRID) !== 0)
      grid.link(store.order, runner.beginOf(chunk), runner.endOf(chunk));
  }
  runner.meter?.lap(Slot.Grid);
}
