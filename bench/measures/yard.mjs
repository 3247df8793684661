// A crowd among separate colliders. Posing the moving ones counts as part of the step.
import { startCrowd, TICK, timeCrowd } from '../support/crowd.mjs';
import { buildYard, yardSpawns } from '../support/yard.mjs';

export async function measure({ count, still, moving }) {
  const crowd = await startCrowd({ spawns: yardSpawns(count), spareEntities: still + moving + 5 });
  const { world, step } = crowd.controller;
  const pose = buildYard(world, { still, moving });
  let ticks = 0;
  crowd.controller.step = (seconds) => {
    pose(++ticks * TICK);
    step(seconds);
  };
  return timeCrowd(crowd, {});
}
