/** What the profiler counts. The first two are counted in the kernel. */
export const COUNTERS = ['sweeps', 'trianglesTested', 'stepUps', 'rounds', 'sleepers', 'capsHit'] as const;
export enum Count {
  Sweeps = 0,
  TrianglesTested = 1,
  StepUps = 2,
  Rounds = 3,
  Sleepers = 4,
  CapsHit = 5,
}
