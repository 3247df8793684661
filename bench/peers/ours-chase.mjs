// This package, with every character following one goal.
import {
  defineGoal,
  Mode,
  setGoal,
  setMode,
  setNavMesh,
  startProfiler,
  stepCharacters,
  updateGoal,
} from 'bitecs-character';
import { create as createCrowd } from './ours.mjs';

export async function create({ navTriangles, spawns, route, navWalking, ...options }) {
  const { world, eids, spawn } = await createCrowd({ ...options, capacity: spawns.length });
  const { Position } = world.characters;
  setNavMesh(world, navTriangles);
  const goal = defineGoal(world, { target: route[0] });
  for (const position of spawns) spawn(...position);
  for (const eid of eids) {
    if (navWalking) setMode(world, eid, Mode.NavWalking);
    setGoal(world, eid, goal);
  }

  return {
    step(_tick, target) {
      updateGoal(world, goal, { target });
      stepCharacters(world);
    },
    positions: () => eids.map((eid) => [Position.x[eid], Position.y[eid], Position.z[eid]]),
    /** The mean milliseconds a tick of each system, while `play` runs. */
    profile(play) {
      const profiler = startProfiler(world);
      play();
      return Object.fromEntries(profiler.report().systems.map(({ name, mean }) => [name, mean]));
    },
  };
}
