import { expect } from 'vitest';
import { WallMemory } from '../../../components/crowding.ts';
import { Mode } from '../../../src/index.ts';
import { runtimeOf } from '../../../src/runtime/runtime.ts';
import { stageWith } from '../../support/goals.js';
import { testOver } from '../../support/grid.js';
import { RADIUS, SKIN } from '../../support/scene.js';

testOver(
  'a nav-walker that is held up at a border remembers the border, as a walker does a wall',
  { side: [1, -1], hz: [20, 60] },
  ({ side, hz }) => {
    const stage = stageWith([[-9, 9, Math.min(9 * side, 0), Math.max(9 * side, 0), 0]], { hz });
    const actor = stage.spawn([0, SKIN, side * 1e-3], { mode: Mode.NavWalking });
    stage.spawn([2 * RADIUS + SKIN, SKIN, -side * 0.002]);
    stage.run(0.5, () => void actor.seek(0, -side * 9));
    // Nearly straight at the idler, which turns the nav-walker away from the border by too little to free it.
    stage.run(0.5, () => void actor.seek(9, 0));
    expect(Math.abs(actor.z)).toBeLessThan(0.05);
    expect(runtimeOf(stage.world).components.Crowding.wall[actor.eid]).not.toBe(WallMemory.None);
  },
);
