import { removeEntity } from 'bitecs';
import { expect } from 'vitest';
import { defineGoal, Mode } from '../../../src/index.ts';
import { bakeNavMesh } from '../../../src/recast/index.ts';
import { follow, stageWith } from '../../support/goals.js';
import { testOver } from '../../support/grid.js';
import { times } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

/** Seconds without anyone getting through, after which a crowd has jammed. */
const JAMMED = 12;

/** How many nav-walkers from some places are left behind an opening at x = 0. Each is removed once it is through. */
function countStuck(stage, starts, maxSpeed) {
  const goal = defineGoal(stage.world, { target: [8, 0, 0] });
  const crowd = new Set(starts.map((start) => follow(stage, start, goal, { maxSpeed, mode: Mode.NavWalking })));
  let lastThrough = 0;
  stage.run(JAMMED * starts.length, () => {
    for (const actor of crowd) {
      if (actor.x < 2) continue;
      removeEntity(stage.world, actor.eid);
      crowd.delete(actor);
      lastThrough = stage.time;
    }
    return crowd.size === 0 || stage.time > lastThrough + JAMMED;
  });
  return crowd.size;
}

const block = (count, z) => times(count, (i) => [-7 + (i % 5), z + Math.floor(i / 5) * 0.9]);

testOver(
  'nav-walkers all cross a baked bridge',
  { width: [1.05, 1.2, 1.4], hz: [20, 60], maxSpeed: [1.4, 5] },
  async ({ width, hz, maxSpeed }) => {
    const stage = createStage({ hz, floor: false });
    stage.box([-10, -1, -7], [0, 0, 7]);
    stage.box([0, -0.2, -width / 2], [6, 0, width / 2]);
    stage.box([6, -1, -7], [10, 0, 7]);
    await bakeNavMesh(stage.world);
    expect(countStuck(stage, block(30, -3), maxSpeed)).toBe(0);
  },
);

testOver(
  'followers that are held up at a narrow passage do not swerve across its mouth',
  { width: [0.35, 0.55], hz: [20, 30], maxSpeed: [1.4, 2.5] },
  ({ width, hz, maxSpeed }) => {
    const passage = [0, 3, -width / 2, width / 2, 0];
    const stage = stageWith([[-12, 0, -8, 8, 0], passage, [3, 9, -8, 8, 0]], { hz });
    expect(countStuck(stage, block(20, -1.3), maxSpeed)).toBe(0);
  },
);

testOver(
  'followers turn into a passage that is narrower than their own overshoot',
  { width: [0.1, 0.175], hz: [20, 30, 60], maxSpeed: [1.4, 2.5, 5] },
  ({ width, hz, maxSpeed }) => {
    const passage = [0, 3, -width / 2, width / 2, 0];
    const stage = stageWith([[-12, 0, -8, 8, 0], passage, [3, 9, -8, 8, 0]], { hz });
    expect(countStuck(stage, block(20, -3), maxSpeed)).toBe(0);
  },
);
