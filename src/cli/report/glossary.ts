// What the profiler's names mean, for a reader who has not seen the manual.
import type { ProfilerReport } from 'bitecs-character';

/** The systems that can run for a crowd with the default settings. */
export const SYSTEM_NOTES: Record<string, string> = {
  colliders: 'Moves platforms and takes in changes to the level.',
  placement: 'Checks what the game wrote, and settles teleports.',
  paths: 'Searches the navmesh outwards from each goal, on one thread.',
  goals: 'Steers each follower of a goal.',
  input: 'Reads held input and jumps.',
  grid: 'Sorts characters into cells, on one thread.',
  neighbours: 'Finds who is near whom, and keeps them apart.',
  velocity: 'Applies acceleration, friction and gravity.',
  avoidance: 'Steers round other characters.',
  'sweep-and-slide': 'Moves along the ground and walls, and up steps.',
  floor: 'Finds the ground under each walker, and lets the idle sleep.',
  rotation: 'Turns characters to face their way.',
  outcome: 'Records the result of the tick.',
  waiting: 'Time spent waiting for other threads.',
  events: "Gathers the tick's events from the threads.",
};

export const COUNTER_NOTES: Record<keyof ProfilerReport['counters'], string> = {
  sweeps: 'Casts of a capsule against the level.',
  trianglesTested: 'Exact tests of a triangle. Simpler geometry needs fewer.',
  stepUps: 'Steps climbed.',
  rounds: 'Sub-steps. A landing takes an extra one.',
  sleepers: 'Characters at rest, who skip their move.',
  capsHit: 'Loops that gave up at their limit, as in a tight corner.',
};
