// Runs one tick of a world: the schedule in stages, with the game's own code between them.

import type { Probe } from '../../collision/probe';
import { FIRST_CUSTOM_MODE } from '../../components/movement-mode';
import type { Simulation } from '../../systems/context/simulation';
import { Feature, IN_GRID } from '../../systems/context/tick';
import { solvePressure } from '../../systems/crowd/pressure';
import { StageFlag } from '../schedule/chunks';
import {
  AFTER_SWEEP,
  GRID,
  isInRound,
  PASSES,
  PRESSURE,
  ROUND_BEGIN,
  ROUND_END,
  Timer,
  timerOf,
} from '../schedule/passes';
import type { Runtime } from './runtime';

/** Copies of agents, by entity. */
export type RecordedAgents = ReadonlyMap<number, Int32Array>;

const CUSTOM_MODE_TIMER = timerOf('sweep-and-slide');

/** `ticksLeft` is the time from the start of this tick to the end of the frame, in ticks. */
export function runTick(runtime: Runtime, ticksLeft: number): void {
  const { sim, registry, colliders, runner } = runtime;
  const firstEvent = sim.events.count;
  runner.meter?.start();
  runtime.removals.beginTick(registry, colliders.removed);
  runtime.endedSources.report(sim);
  runtime.eventLog.beginTick(firstEvent);
  sim.tick.features = colliders.advance(ticksLeft) | runtime.profileFeatures | (sim.tick.navMesh ? Feature.NavMesh : 0);
  runner.meter?.lap(Timer.Colliders);
  sim.tick.features |= runtime.goals.advance(sim.tick.features);
  if ((sim.tick.features & Feature.Goals) !== 0) runner.meter?.lap(Timer.Paths);
  runSchedule(runtime, registry.ids, registry.count);
  runner.meter?.start();
  runtime.piercing?.report(firstEvent);
  runtime.eventLog.hideRecycled();
  runner.meter?.lap(Timer.Events);
}

/** Takes some characters through the schedule. `recorded` are further agents for them to meet. */
export function runSchedule(runtime: Runtime, ids: Uint32Array, count: number, recorded?: RecordedAgents): void {
  const { stage } = runtime.runner;
  matchGameSystems(runtime);
  runtime.sim.chunks.fill(ids, count);
  stage.first = stage.round = stage.flags = 0;
  runtime.sim.tick.features &= ~Feature.Grid;
  runtime.ticking = true;
  try {
    runGameSystems(runtime, 0, GRID);
    runStage(runtime, GRID, 0);
    if ((runtime.sim.chunks.features & IN_GRID) !== 0) meetNeighbours(runtime, count, recorded);
    if (hasGameCodeInRounds(runtime)) runRoundsInStep(runtime);
    else stage.flags |= StageFlag.Loops;
    runGameSystems(runtime, ROUND_END, PASSES.length);
    runStage(runtime, PASSES.length, 0);
  } finally {
    runtime.ticking = false;
  }
}

function matchGameSystems({ gameSystems, components: { TickState }, runner }: Runtime): void {
  if (gameSystems.length > 0) TickState.claims.fill(0);
  for (let i = 0; i < gameSystems.length; i++) {
    gameSystems[i].match(TickState.claims);
    runner.meter?.lap(gameSystems[i].timer);
  }
}

function hasGameCodeInRounds({ gameSystems, customModes, sim }: Runtime): boolean {
  for (let i = 0; i < gameSystems.length; i++)
    if (gameSystems[i].wanted && isInRound(gameSystems[i].place)) return true;
  return customModes.length > 0 && (sim.chunks.features & Feature.CustomModes) !== 0;
}

/** Runs the rounds with every chunk in step, so that the game's code can run within a round. */
function runRoundsInStep(runtime: Runtime): void {
  const { stage } = runtime.runner;
  for (; ; stage.first = ROUND_BEGIN, stage.round++) {
    runGameSystems(runtime, stage.first, AFTER_SWEEP);
    if (runtime.customModes.length > 0) runCustomModes(runtime);
    runGameSystems(runtime, AFTER_SWEEP, ROUND_END);
    runStage(runtime, ROUND_END, 0);
    if (!runtime.sim.chunks.anyActive) return;
  }
}

/** Runs the schedule as far as each of the game's systems from one place up to another, and then that system. */
function runGameSystems(runtime: Runtime, first: number, end: number): void {
  const { gameSystems, runner } = runtime;
  for (let i = 0; i < gameSystems.length; i++) {
    const system = gameSystems[i];
    if (!system.wanted || system.place < first || system.place >= end) continue;
    runStage(runtime, system.place, StageFlag.Yields);
    runner.meter?.start();
    try {
      system.run(runtime.sim, runner.stage.round);
    } catch (error) {
      // The tick goes on, so that the world is whole when the error reaches the game.
      runtime.failures.push(error);
    }
    runner.meter?.lap(system.timer);
  }
}

function runCustomModes(runtime: Runtime): void {
  const { chunks, components } = runtime.sim;
  const { MovementMode, Last, TickState } = components;
  runStage(runtime, AFTER_SWEEP, StageFlag.Yields);
  runtime.runner.meter?.start();
  for (let chunk = 0; chunk < chunks.count; chunk++) {
    if ((chunks.featuresOf(chunk) & Feature.CustomModes) === 0) continue;
    for (let i = chunks.beginOf(chunk); i < chunks.activeEndOf(chunk); i++) {
      const id = chunks.active[i];
      const mode = MovementMode.mode[id];
      // An earlier step may have removed this character, or given it a mode that it has yet to enter.
      if (mode >= FIRST_CUSTOM_MODE && mode === Last.mode[id] && TickState.present[id] !== 0) {
        runtime.customModes[mode - FIRST_CUSTOM_MODE].step(id);
        runtime.characterIndex.touch(id);
      }
    }
  }
  runtime.runner.meter?.lap(CUSTOM_MODE_TIMER);
}

/** Runs every chunk from where the last stage ended up to a place. No worker is running when it returns. */
function runStage({ runner, pool, characterIndex, sim: { chunks } }: Runtime, end: number, flags: number): void {
  const { stage } = runner;
  stage.end = end;
  stage.flags |= flags;
  if (pool !== null && chunks.count > 1) pool.run(chunks.count);
  else for (let chunk = 0; chunk < chunks.count; chunk++) runner.run(chunk);
  characterIndex.invalidate();
  stage.first = end;
  stage.flags = (flags & StageFlag.Yields) !== 0 ? StageFlag.Resumes : 0;
}

/** Sorts the agents into the grid, has the chunks find their contacts, and solves the pressure among them. */
function meetNeighbours(runtime: Runtime, count: number, recorded: RecordedAgents | undefined): void {
  const { runner, sim } = runtime;
  const { kernel } = sim.probe;
  runner.meter?.start();
  clearOtherPlaces(sim, count);
  kernel.sortGrid(recorded ? addRecorded(sim.probe, count, recorded) : count);
  sim.tick.features |= Feature.Grid;
  runner.meter?.lap(Timer.Grid);
  runStage(runtime, PRESSURE, 0);
  runner.meter?.start();
  solvePressure(sim, count);
  runner.meter?.lap(Timer.Grid);
}

/** Clears the places in `members` that no snapshot has written, which still hold an earlier tick's agents. */
function clearOtherPlaces({ chunks, probe }: Simulation, count: number): void {
  for (let chunk = 0; chunk < chunks.count; chunk++) {
    const from = (chunks.featuresOf(chunk) & IN_GRID) === 0 ? chunks.beginOf(chunk) : chunks.endOf(chunk);
    const end = Math.min(chunks.beginOf(chunk + 1), count);
    if (from < end) probe.agents.members.fill(0, from, end);
  }
}

/** Adds recorded agents to the grid's members, and returns the new number of members. */
function addRecorded({ agents, kernel }: Probe, count: number, recorded: RecordedAgents): number {
  for (const [id, copy] of recorded) agents.copyIn(id, copy);
  agents.members.set([...recorded.keys()], count);
  kernel.placeMembers(count, count + recorded.size);
  return count + recorded.size;
}
