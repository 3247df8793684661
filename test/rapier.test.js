import LATEST from '@dimforge/rapier3d-simd-compat';
import { addEntity, query } from 'bitecs';
import OLDEST from 'rapier-0.19';
import { describe, expect, test } from 'vitest';
import { addCharacter, raycast, stepCharacters } from '../src/index.ts';
import { linkRapier } from '../src/rapier/index.ts';
import { createScene, newWorld, SKIN } from './support/scene.js';
import { times } from './support/shapes.js';

await Promise.all([OLDEST.init(), LATEST.init()]);
const xyz = (x, y, z) => ({ x, y, z });

describe.each([OLDEST, LATEST].map((build) => [build.version(), build]))('Rapier %s', (_version, RAPIER) => {
  const { ColliderDesc, RigidBodyDesc, JointData } = RAPIER;

  function linked(options) {
    const scene = createScene({ meshes: [], ...options });
    const physics = new RAPIER.World(xyz(0, -9.81, 0));
    physics.createCollider(ColliderDesc.cuboid(99, 0.5, 99).setTranslation(0, -0.5, 0));
    const link = linkRapier(scene.world, physics);
    function addBody(half, position, mass) {
      const body = physics.createRigidBody(RigidBodyDesc.dynamic().setTranslation(...position));
      physics.createCollider(ColliderDesc.cuboid(...half).setMass(mass), body);
      return body;
    }
    const run = (ticks, look = () => {}) =>
      times(ticks, () => {
        const now = scene.step();
        physics.step();
        return look(now);
      });
    return { ...scene, physics, link, addBody, run };
  }

  test.each([1, 3])('a 1 kg crate is pushed along, and never outruns its %d pushers', (pushers) => {
    const scene = linked({ profile: { maxSpeed: 3 } });
    const crate = scene.addBody([0.5, 0.5, 2], [2, 0.5, 0], 1);
    const profile = scene.MovementMode.profile[scene.eid];
    for (const z of [-1, 1].slice(0, pushers - 1))
      scene.Input.x[addCharacter(scene.world, addEntity(scene.world), { position: [0, SKIN, z], profile })] = 1;
    scene.hold(1, 0);
    expect(Math.max(...scene.run(180, () => crate.linvel().x))).toBeLessThanOrEqual(3.001);
    expect(crate.translation().x).toBeGreaterThan(7);
  });

  test('a 500 kg crate resists, and blocks', () => {
    const scene = linked();
    const crate = scene.addBody([0.5, 0.5, 0.5], [2, 0.5, 0], 500);
    scene.hold(1, 0);
    scene.run(180);
    // Friction holds 2,450 N, and the push is 500.
    expect(crate.translation().x).toBeCloseTo(2, 1);
    expect(scene.now().x).toBeCloseTo(1.14, 1);
  });

  test('a see-saw tips, and its rider goes down with it', () => {
    const scene = linked({ position: [2, 1.2, 0] });
    const plank = scene.addBody([3, 0.1, 1], [0, 1, 0], 60);
    const pivot = scene.physics.createRigidBody(RigidBodyDesc.fixed().setTranslation(0, 1, 0));
    scene.physics.createImpulseJoint(JointData.revolute(xyz(0, 0, 0), xyz(0, 0, 0), xyz(0, 0, 1)), pivot, plank, true);
    const trace = scene.run(180, (now) => now);
    // The tip's lower corner is on the ground: 3 sin + 0.1 cos = 1.
    expect(-2 * Math.asin(plank.rotation().z)).toBeCloseTo(0.3063, 1);
    expect(trace.slice(15).every(({ grounded }) => grounded)).toBe(true);
    expect(scene.link.colliderOf(scene.FloorState.collider[scene.eid]).parent()).toBe(plank);
  });

  test('mirrors come and go with their colliders, and sensors have none', () => {
    const scene = linked();
    const count = () => scene.run(1) && query(scene.world, [scene.Collider]).length;
    const body = scene.addBody([1, 1, 1], [9, 1, 0], 1);
    scene.physics.createCollider(ColliderDesc.ball(1).setSensor(true));
    expect(count()).toBe(2);
    scene.physics.removeRigidBody(body);
    expect(count()).toBe(1);
    scene.link.unlink();
    expect(count()).toBe(0);
  });

  const turned = { x: 0.1, y: 0.3, z: 0.1, w: Math.sqrt(0.89) };
  const points = new Float32Array([-2, 0, -2, 2, 0, -2, 0, 0, 3, 0, 2, 0, 0, 0.5, 0]);

  test.each([
    ['ball', () => ColliderDesc.ball(1.5)],
    ['capsule', () => ColliderDesc.capsule(1, 1.2)],
    ['cylinder', () => ColliderDesc.cylinder(1, 1.5)],
    ['cone', () => ColliderDesc.cone(1, 2)],
    ['round cuboid', () => ColliderDesc.roundCuboid(2, 1, 2, 0.2)],
    ['hull', () => ColliderDesc.convexHull(points)],
    ['round hull', () => ColliderDesc.roundConvexHull(points, 0.001)],
    ['triangle', () => ColliderDesc.triangle(xyz(-2, 0, -2), xyz(2, 0, -2), xyz(0, 0, 3))],
    ['mesh', () => ColliderDesc.trimesh(points, new Uint32Array([0, 1, 2]))],
    ['heightfield', () => ColliderDesc.heightfield(2, 3, Float32Array.from(times(12, Math.sin)), xyz(6, 0.5, 5))],
    ['half-space', () => new ColliderDesc(new RAPIER.HalfSpace(xyz(0.6, 0.8, 0)))],
    ['voxels', () => ColliderDesc.voxels(new Int32Array([0, 0, 0, -1, 0, 0, 0, 0, -1, -1, 0, -1]), xyz(2, 1, 2))],
    ...(RAPIER.Compound
      ? [['compound', () => new ColliderDesc(new RAPIER.Compound([new RAPIER.Ball(2)], [xyz(0.3, 1, 0)], [turned]))]]
      : []),
  ])("a mirrored %s is where Rapier's own ray finds it", (_name, createDesc) => {
    const physics = new RAPIER.World(xyz(0, 0, 0));
    const collider = physics.createCollider(createDesc().setRotation(turned));
    const world = newWorld();
    linkRapier(world, physics);
    stepCharacters(world);
    const expected = collider.castRay(new RAPIER.Ray(xyz(0.3, 9, 0.4), xyz(0, -1, 0)), 99, true);
    expect(raycast(world, [0.3, 9, 0.4], [0, -1, 0], 99).distance).toBeCloseTo(expected, 2);
  });

  test.each([
    ['cuboid', () => ColliderDesc.roundCuboid(1, 1, 1, 0.5), [1, 1, 1]],
    ['cylinder', () => ColliderDesc.roundCylinder(1, 1, 0.5), [1, 1, 0]],
  ])("a rounded %s's corner is its border's width from the core", (_name, createDesc, corner) => {
    const physics = new RAPIER.World(xyz(0, 0, 0));
    physics.createCollider(createDesc());
    const world = newWorld();
    linkRapier(world, physics);
    stepCharacters(world);
    const { distance } = raycast(
      world,
      corner.map((part) => 3 * part),
      corner.map((part) => -part),
      99,
    );
    expect(distance).toBeCloseTo(2 * Math.hypot(...corner) - 0.5, 3);
  });
});
