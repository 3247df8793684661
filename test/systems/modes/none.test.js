import { expect, test } from 'vitest';
import { addImpulse, addRootMotion, Mode, setMode } from '../../../src/index.ts';
import { inMode } from '../../support/modes.js';

test('a character in Mode.None does not move, and discards forces and root motion', () => {
  const scene = inMode(Mode.None).hold(1, 0).jump();
  addImpulse(scene.world, scene.eid, [500, 0, 0]);
  addRootMotion(scene.world, scene.eid, [1, 0, 0], [0, 1, 0, 0]);
  expect(scene.step(5)).toMatchObject({ x: 0, y: 5, vx: 0 });
  expect(scene.Rotation.w[scene.eid]).toBe(1);
  setMode(scene.world, scene.eid, Mode.Falling);
  expect(scene.hold(0, 0).step().vx).toBe(0);
});
