// What this instance has done since it was last asked, for the profiler.
let sweeps: u32 = 0;
let narrowphaseTests: u32 = 0;

export function countSweep(): void {
  sweeps++;
}

export function countNarrowphaseTest(): void {
  narrowphaseTests++;
}

export function takeSweeps(): u32 {
  const count = sweeps;
  sweeps = 0;
  return count;
}

export function takeNarrowphaseTests(): u32 {
  const count = narrowphaseTests;
  narrowphaseTests = 0;
  return count;
}
