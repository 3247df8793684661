import RAPIER from '@dimforge/rapier3d-simd-compat';
import { expect } from 'vitest';
import { testOver } from '../../support/grid.js';
import { createRapierStage } from '../../support/rapier-stage.js';
import { GRAVITY, SKIN } from '../../support/scene.js';

const { ColliderDesc, RigidBodyDesc } = RAPIER;

/** Each is 1.2 m high. */
const SHAPES = { barrel: () => ColliderDesc.cylinder(0.6, 0.35), post: () => ColliderDesc.cuboid(0.25, 0.6, 0.25) };

function standUp({ physics }, shape, [x, y, z], mass) {
  const body = physics.createRigidBody(RigidBodyDesc.dynamic().setTranslation(x, y + 0.6, z));
  physics.createCollider(SHAPES[shape]().setMass(mass), body);
  return body;
}

testOver(
  'a slender body stays where it is under an idle rider, and falls asleep',
  { shape: Object.keys(SHAPES), mass: [10, 30], x: [0, 0.15], hz: [20, 30, 60] },
  ({ shape, mass, x, hz }) => {
    const stage = createRapierStage({ hz });
    const body = standUp(stage, shape, [0, 0, 0], mass);
    stage.spawn([x, 1.5, 0]);
    stage.run(5);
    expect(Math.hypot(body.translation().x, body.translation().z), 'creep').toBeLessThan(0.06);
    expect(body.isSleeping(), 'asleep').toBe(true);
  },
);

testOver('a rider on a barrel keeps its end of a see-saw down', { hz: [30, 60] }, ({ hz }) => {
  const stage = createRapierStage({ hz });
  const plank = stage.body([6, 0.2, 2], [0, 0.2, 0], 20);
  const pivot = stage.body(0.01, [0, 0.2, 5]);
  const hinge = RAPIER.JointData.revolute({ x: 0, y: 0, z: -5 }, { x: 0, y: 0, z: 0 }, { x: 0, y: 0, z: 1 });
  stage.physics.createImpulseJoint(hinge, pivot, plank, true);
  stage.body([0.6, 0.6, 0.6], [-2, 0.6, 0], 60);
  standUp(stage, 'barrel', [2, 0.3, 0], 30);
  stage.spawn([2, 1.5 + SKIN, 0]);
  stage.run(5);
  // One end is on the ground: 3 sin + 0.1 cos = 0.2.
  expect(2 * Math.asin(plank.rotation().z)).toBeNear(-0.033, 0.01);
});

testOver("a drifting raft sinks by its rider's whole weight", { hz: [30, 60] }, ({ hz }) => {
  const stage = createRapierStage({ hz, floor: false });
  const raft = stage.body([3, 0.4, 3], [0, 0, 0], 100);
  raft.setGravityScale(0, true);
  const stiffness = 1000;
  const corners = [-1, 1].flatMap((x) => [-1, 1].map((z) => [x, z]));
  stage.afterTick.push(() => {
    const { x, y, z } = raft.translation();
    const tilt = 2 * raft.rotation().z;
    raft.resetForces(true);
    raft.resetTorques(true);
    raft.addForce({ x: 100 * (0.5 - raft.linvel().x), y: 0, z: 0 }, true);
    for (const [dx, dz] of corners) {
      const point = { x: x + dx, y, z: z + dz };
      const lift = -stiffness * (y + tilt * dx - 2 * raft.rotation().x * dz) - 150 * raft.velocityAtPoint(point).y;
      raft.addForceAtPoint({ x: 0, y: lift, z: 0 }, point, true);
    }
  });
  stage.spawn([0.5, 0.2 + SKIN, 0]);
  stage.run(6);
  const draught = (70 * GRAVITY) / (corners.length * stiffness);
  expect(stage.peak(2, () => Math.abs(raft.translation().y + draught))).toBeLessThan(0.025);
});
