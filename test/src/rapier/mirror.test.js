import RAPIER from '@dimforge/rapier3d-simd-compat';
import { entityExists, resetWorld } from 'bitecs';
import { expect, test } from 'vitest';
import { testOver } from '../../support/grid.js';
import { distance } from '../../support/layout.js';
import { createRapierStage } from '../../support/rapier-stage.js';
import { RADIUS, SKIN } from '../../support/scene.js';
import { box, times } from '../../support/shapes.js';

testOver('a Rapier collider that is resized is mirrored at its new size', { shape: [[2, 2, 2], 1] }, ({ shape }) => {
  const stage = createRapierStage({ floor: false });
  const collider = stage.body(shape, [0, 0, 0]).collider(0);
  stage.tick();
  if (shape.length) collider.setHalfExtents({ x: 1, y: 3, z: 1 });
  else collider.setRadius(3);
  stage.run(0.1);
  expect(stage.topAt(0, 0), 'top').toBeNear(3, 0.01);
});

testOver(
  'a rounded Rapier shape is mirrored no smaller than it is',
  { shape: ['roundCuboid', 'roundConvexHull'] },
  ({ shape }) => {
    const stage = createRapierStage();
    const corners = Float32Array.from(box([-1, -1, -1], [1, 1, 1]).positions);
    stage.physics.createCollider(RAPIER.ColliderDesc[shape](...(shape === 'roundCuboid' ? [1, 1, 1] : [corners]), 0.3));
    stage.run(0.1);
    expect(stage.topAt(0.1, 0.1), 'top').toBeNear(1.3, 0.02);
  },
);

test('a Rapier polyline does not stop the world from stepping', () => {
  const stage = createRapierStage();
  stage.physics.createCollider(RAPIER.ColliderDesc.polyline(Float32Array.of(5, 0, 0, 6, 0, 0, 6, 1, 0)));
  const hero = stage.spawn([0, 1, 0]);
  stage.run(1);
  expect(hero.grounded, 'grounded').toBe(true);
});

test("after resetWorld, Rapier's level is mirrored again, and unlinking removes none of the game's entities", () => {
  const stage = createRapierStage();
  stage.tick();
  resetWorld(stage.world);
  const hero = stage.spawn([0, 1, 0]);
  stage.run(1);
  const { grounded } = hero;
  stage.link.unlink();
  expect(entityExists(stage.world, hero.eid), 'the character exists').toBe(true);
  expect(grounded, 'grounded').toBe(true);
});

const { ColliderDesc } = RAPIER;
const corner = (x, y, z) => ({ x, y, z });

test.each([
  ['a capsule', () => ColliderDesc.capsule(1, 1), (collider) => collider.setHalfHeight(2)],
  ['a cylinder', () => ColliderDesc.cylinder(1, 1), (collider) => collider.setHalfHeight(3)],
  ['a cone', () => ColliderDesc.cone(1, 1), (collider) => collider.setHalfHeight(3)],
  ['a border', () => ColliderDesc.roundCuboid(1, 1, 1, 0.1), (collider) => collider.setRoundRadius(2)],
])('the mirror of %s follows its new size', (_name, describe, resize) => {
  const stage = createRapierStage({ floor: false });
  const collider = stage.physics.createCollider(describe());
  stage.tick();
  resize(collider);
  stage.tick();
  expect(stage.topAt(0, 0)).toBeNear(3, 0.01);
});

test.each([
  ['hull', (border) => ColliderDesc.roundConvexHull(Float32Array.from(box([-1, -1, -1], [1, 1, 1]).positions), border)],
  ['cone', (border) => ColliderDesc.roundCone(1, 1, border)],
  ['triangle', (border) => ColliderDesc.roundTriangle(corner(-1, 0, -1), corner(1, 0.5, -1), corner(0, 0, 1), border)],
])("a rounded %s is mirrored to within 7 in 100 of its border of where Rapier's is", (_name, describe) => {
  const border = 0.3;
  const stage = createRapierStage({ floor: false });
  stage.physics.createCollider(describe(border));
  const core = stage.physics.createCollider(describe(1e-6).setSensor(true));
  stage.tick();
  const places = times(225, (i) => [0.2 * (i % 15) - 1.39, 0.2 * Math.floor(i / 15) - 1.39]);
  const tops = places.map(([x, z]) => corner(x, stage.topAt(x, z), z)).filter(({ y }) => y !== undefined);
  expect(tops.length).toBeGreaterThan(50);
  for (const top of tops) {
    const { point } = core.projectPoint(top, true);
    expect(distance(Object.values(top), [point.x, point.y, point.z])).toBeNear(border, 0.07 * border);
  }
});

test('a hull pushes out a character that starts inside', () => {
  const stage = createRapierStage();
  stage.physics.createCollider(ColliderDesc.convexHull(Float32Array.from(box([-3, 0, -3], [3, 9, 3]).positions)));
  const hero = stage.spawn([1, SKIN, 0]);
  stage.run(0.2);
  expect(hero.x).toBeNear(3 + RADIUS + SKIN, SKIN);
});

test('a polyline blocks', () => {
  const stage = createRapierStage();
  stage.physics.createCollider(ColliderDesc.polyline(Float32Array.of(2, 1, -9, 2, 1, -5, 2, 1, 5)));
  const hero = stage.spawn([0, SKIN, 0]).hold(1);
  stage.run(2);
  expect(hero.x).toBeNear(2 - RADIUS - SKIN, 1e-3);
});
