import { Euler, Quaternion } from 'three';
import { expect, test } from 'vitest';
import { addLookInput } from '../../src/index.ts';
import { between, forAll } from '../support/property.js';
import { createScene, row } from '../support/scene.js';
import { cos, radians, sin } from '../support/shapes.js';

const quaternion = (yaw, pitch = 0, roll = 0) =>
  new Quaternion().setFromEuler(new Euler(radians(pitch), radians(yaw), radians(roll), 'YXZ'));

function expectFacing(scene, ...angles) {
  const { x, y, z, w } = row(scene.Rotation, scene.eid);
  expect(Math.abs(new Quaternion(x, y, z, w).dot(quaternion(...angles)))).toBeCloseTo(1, 12);
}

const look = (scene, ...degrees) => addLookInput(scene.world, scene.eid, ...degrees.map(radians));

test('a character turns towards its input the short way, at the rate, and arrives exactly', () => {
  forAll({ from: between(-180, 180), by: between(-179, 179) }, 40, ({ from, by }) => {
    const scene = createScene({ rotation: quaternion(from).toArray() }).hold(sin(from + by), cos(from + by));
    for (let tick = 1; tick <= 32; tick++) {
      scene.step();
      expectFacing(scene, from + Math.sign(by) * Math.min(6 * tick, Math.abs(by)));
    }
  });
});

test('half a turn goes anticlockwise, and without input the facing stays', () => {
  const scene = createScene().hold(0, -1);
  scene.step(5);
  scene.hold(0, 0).step(20);
  expectFacing(scene, 30);
});

test.each([
  [{ yawRateDegrees: 0 }, 0],
  [{ yawRateDegrees: -1 }, 90],
  [{ faceMovement: false }, 0],
  [{ faceControl: true }, -6],
  [{ faceControl: true, faceMovement: true }, 6],
  [{ copyControlYaw: true }, -50],
])('with %o, moving to 90 and looking to -50, one tick faces %d', (profile, yaw) => {
  const scene = createScene({ profile }).hold(1, 0);
  look(scene, -20);
  look(scene, -30);
  scene.step();
  expectFacing(scene, yaw);
});

test('each axis turns at its own rate, unless the character is upright', () => {
  const rates = { faceControl: true, yawRateDegrees: 60, pitchRateDegrees: 30, rollRateDegrees: 10 };
  for (const upright of [false, true]) {
    const scene = createScene({ profile: { ...rates, upright } });
    look(scene, 170, -80, 5);
    scene.step(60);
    expectFacing(scene, 60, ...(upright ? [] : [-30, 5]));
  }
});

test('an upright character loses pitch and roll, unless they are copied', () => {
  const scene = createScene({ rotation: quaternion(40, 30, 20).toArray(), profile: { copyControlPitch: true } });
  look(scene, 0, -10, 50);
  scene.step(2);
  expectFacing(scene, 40, -10, 0);
});

test('a rotation that nothing turns is kept, even looking straight down', () => {
  for (const angles of [
    [40, 30, 20],
    [-170, 90, 0],
    [10, -90, 25],
  ]) {
    const scene = createScene({
      rotation: quaternion(...angles).toArray(),
      profile: { upright: false, faceMovement: false },
    });
    scene.step(3);
    expectFacing(scene, ...angles);
  }
});
