import { expect, test } from 'vitest';
import { defineGoal, requestVelocity, setGoal, setNavMesh } from '../../../src/index.ts';
import { SKIN } from '../../support/scene.js';
import { createStage } from '../../support/stage.js';

const CROUCH_SPEED = 2.5;

test('a crouched avoider with a faster request keeps to its crouch speed', () => {
  const stage = createStage();
  const { Input, Contacts } = stage.world.characters;
  const { eid } = stage.spawn([0, SKIN, -3], { avoidance: true, crouchSpeed: CROUCH_SPEED });
  Input.crouch[eid] = 1;
  Input.z[stage.spawn([0.1, SKIN, 6]).eid] = -1;
  let fastest = 0;
  for (let tick = 0; tick < 150; tick++) {
    requestVelocity(stage.world, eid, [0, 0, 5]);
    stage.tick();
    fastest = Math.max(fastest, Math.hypot(Contacts.velocityX[eid], Contacts.velocityZ[eid]));
  }
  expect(fastest).toBeCloseTo(CROUCH_SPEED, 2);
});

test('a lone crouched follower takes the shortest way round a corner', () => {
  const stage = createStage();
  const square = (x, z) => [x, 0, z, x, 0, z + 20, x + 20, 0, z, x + 20, 0, z, x, 0, z + 20, x + 20, 0, z + 20];
  setNavMesh(stage.world, { positions: [...square(-20, -20), ...square(-20, 0), ...square(0, 0)] });
  const follower = stage.spawn([-2, SKIN, -18], { crouchSpeed: CROUCH_SPEED });
  stage.world.characters.Input.crouch[follower.eid] = 1;
  setGoal(stage.world, follower.eid, defineGoal(stage.world, { target: [18, 0, 2] }));
  stage.run((1.02 * 2 * Math.hypot(2, 18)) / CROUCH_SPEED);
  expect(follower.events('Arrived')).toHaveLength(1);
});
