import { removeEntity, removeQuery, resetWorld } from 'bitecs';
import { expect } from 'vitest';
import { createAuthority } from '../../../src/net/index.ts';
import { testOver } from '../../support/grid.js';
import { createStage } from '../../support/stage.js';

const REMOVALS = {
  removeEntity: ({ world }, eid) => removeEntity(world, eid),
  resetWorld: ({ world }) => resetWorld(world),
  'removeQuery and removeEntity'({ world, MovementMode }, eid) {
    removeQuery(world, [MovementMode]);
    removeEntity(world, eid);
  },
};

testOver('a seat does not steer the next character with its id', { after: Object.keys(REMOVALS) }, ({ after }) => {
  const stage = createStage({ floor: false });
  const { eid } = stage.spawn([0, 0, 0]);
  createAuthority(stage.world).seat(eid);
  REMOVALS[after](stage, eid);
  expect(stage.spawn([0, 0, 0]).hold(1).eid).toBe(eid);
  stage.tick();
  expect(stage.Input.x[eid]).toBe(1);
});
