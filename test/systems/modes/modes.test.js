import { addEntity, removeEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import {
  addCollider,
  addImpulse,
  addRootMotion,
  addVolume,
  EventType,
  launch,
  Mode,
  readEvents,
  setHoming,
  setMode,
  setNavMesh,
  startProfiler,
} from '../../../src/index.ts';
import { createOracle, findFault } from '../../support/oracle.js';
import { forAll, seeds } from '../../support/property.js';
import { createRandom } from '../../support/random.js';
import { createScene, GRAVITY, HEIGHT, internals, RADIUS, row, SKIN, TICK } from '../../support/scene.js';
import { box, floor, move, profile, ramp, times } from '../../support/shapes.js';
import { triangleSoup } from '../../support/soup.js';

function inMode(mode, options) {
  const scene = createScene({ position: [0, 5, 0], ...options });
  setMode(scene.world, scene.eid, mode);
  return scene;
}
const modeOf = (scene) => scene.MovementMode.mode[scene.eid];
const rise = (scene, y) => {
  scene.Input.y[scene.eid] = y;
  return scene;
};

describe('flying', () => {
  test('accelerates in three dimensions against drag, with no gravity', () => {
    const scene = rise(inMode(Mode.Flying), 1).setVelocity(0, 2, 0);
    expect(scene.step().vy).toBeCloseTo(2 * (1 - 0.15 * TICK) + 20 * TICK, 9);
    expect(scene.step(60).vy).toBeCloseTo(6, 9);
  });

  test.each([
    [false, (4 - (2 * 0.15 * 4 + 8) * TICK) * (1 - 0.15 * TICK)],
    [true, 0],
  ])('without input and with flyStopsAtOnce %s, it brakes to %d', (flyStopsAtOnce, vx) => {
    expect(inMode(Mode.Flying, { profile: { flyStopsAtOnce } }).setVelocity(4, 0, 0).step()).toMatchObject({
      vx: expect.closeTo(vx, 9),
      y: 5,
    });
  });

  test('level flight steps on to a low obstacle and gains no upward speed, and a wall takes its speed', () => {
    const scene = inMode(Mode.Flying, { meshes: [box([2, 0, -9], [30, 5.4, 9]), box([9, 0, -9], [10, 30, 9])] }).hold(
      1,
      0,
    );
    const trace = scene.trace(150);
    expect(trace.find(({ y }) => y > 5)).toMatchObject({ vy: 0, vx: expect.closeTo(6, 6) });
    expect(trace.at(-1)).toMatchObject({ x: expect.closeTo(9 - RADIUS - SKIN, 2), vx: expect.closeTo(0, 6) });
  });

  test('makes a crouching character stand', () => {
    const scene = createScene();
    scene.Input.crouch[scene.eid] = 1;
    scene.step(2);
    setMode(scene.world, scene.eid, Mode.Flying);
    scene.hold(1, 0);
    rise(scene, 1).step(30);
    expect(scene.Capsule.height[scene.eid]).toBe(HEIGHT);
  });
});

describe('floating', () => {
  test('accelerates, turns with its boost, and slows at a constant rate', () => {
    const scene = inMode(Mode.Floating).hold(0.5, 0);
    expect(scene.step().vx).toBeCloseTo(0.5 * 40 * TICK, 9);
    expect(scene.step(60).vx).toBeCloseTo(6, 9);
    expect(scene.hold(0, 1).step().vx).toBeCloseTo(6 * (1 - 8 * TICK), 9);
    expect(scene.setVelocity(6, 0, 0).hold(0, 0).step(2).vx).toBeCloseTo(6 - 160 * TICK, 9);
  });

  test('takes no steps, and finds only walls', () => {
    const scene = rise(
      inMode(Mode.Floating, { meshes: [floor(), box([2, 0, -9], [9, 0.4, 9])], position: [0, 0.1, 0] }),
      -1,
    ).hold(1, 0);
    expect(scene.step(60)).toMatchObject({ x: expect.closeTo(2 - RADIUS - SKIN, 2), grounded: false });
    expect(row(scene.Contacts, scene.eid)).toMatchObject({ onWall: 1, onCeiling: 0 });
  });
});

describe('swimming', () => {
  function inWater(depth, { bank, ...options } = {}) {
    const meshes = [move(floor(), [0, -depth, 0]), ...(bank === undefined ? [] : [box([3, -9, -9], [30, bank, 9])])];
    const scene = createScene({ meshes, position: [0, -1.44, 0], ...options });
    return {
      ...scene,
      water: addVolume(scene.world, addEntity(scene.world), { box: [60, 20, 60], position: [0, -10, 0], water: true }),
    };
  }

  test.each([
    [0.59, Mode.Walking],
    [0.62, Mode.Swimming],
  ])('an immersion of %d gives mode %d', (immersion, mode) => {
    const scene = inWater(immersion * HEIGHT + SKIN, { position: [0, -immersion * HEIGHT, 0] });
    scene.step(3);
    expect([modeOf(scene), scene.MovementMode.immersion[scene.eid]]).toEqual([mode, expect.closeTo(immersion, 3)]);
  });

  test('has drag and buoyancy by its immersion', () => {
    const scene = inWater(9, { position: [0, -5, 0] });
    scene.step();
    const { vx, vy } = scene.setVelocity(1, 0, 0).hold(1, 0).step();
    expect([vx, vy]).toEqual([
      expect.closeTo(1 - 0.15 * TICK + 20 * TICK, 9),
      expect.closeTo(0.25 * GRAVITY * TICK, 9),
    ]);
  });

  test('floats with 1 / buoyancy of its height under water', () => {
    expect(inWater(9, { position: [0, 2, 0] }).step(6000).y).toBeCloseTo(-HEIGHT / 1.25, 2);
  });

  test.each([
    [1.25, 1],
    [0.5, -1],
  ])('with a buoyancy of %d, drifts at a third of its speed when it is idle', (buoyancy, way) => {
    const scene = inWater(30, { position: [0, -15, 0], profile: { buoyancy, swimSpeed: 3 } });
    expect(scene.step(120).vy).toBeCloseTo(way * 0.33 * 3 + (buoyancy - 1) * GRAVITY * TICK, 9);
  });

  test('damps a fast rise, and withholds upward input near the surface', () => {
    const scene = inWater(9, { profile: { fluidFriction: 0, fluidBrakingDeceleration: 0 } });
    scene.step();
    const immersion = scene.MovementMode.immersion[scene.eid];
    expect(scene.setVelocity(0, 2.5, 0).step().vy).toBeCloseTo(
      2.5 * immersion ** 2 - GRAVITY * TICK * (1 - 1.25 * immersion),
      9,
    );
    const shallow = rise(inWater(9, { position: [0, -0.62 * HEIGHT, 0] }), 1);
    expect(shallow.step(3).vy).toBeLessThan(0);
  });

  test('leaving the water keeps its upward speed', () => {
    const scene = inWater(9, { position: [0, -0.61 * HEIGHT, 0], profile: { buoyancy: 0, swimSpeed: 20 } });
    scene.step();
    const { vy } = scene.setVelocity(0, 15, 0).step();
    expect([modeOf(scene), vy > 14]).toEqual([Mode.Falling, true]);
  });

  test.each([
    [-0.2, true],
    [0.4, true],
    [0.7, false],
  ])('climbs out on to a bank %d m above the surface: %s', (bank, out) => {
    const scene = inWater(9, { bank }).hold(1, 0);
    expect(scene.step(240).x > 3).toBe(out);
    expect(modeOf(scene)).toBe(out ? Mode.Walking : Mode.Swimming);
  });

  test('wades out up a beach, and falls when the water goes', () => {
    const scene = inWater(9, { meshes: [move(ramp(15, 4), [-8, -3.9, 0])] }).hold(1, 0);
    expect(scene.step(300)).toMatchObject({ grounded: true, y: expect.closeTo(0.1 + SKIN, 3) });
    const drained = inWater(9);
    drained.step(5);
    removeEntity(drained.world, drained.water);
    drained.step();
    expect(modeOf(drained)).toBe(Mode.Falling);
  });
});

describe('projectiles', () => {
  test('ignore input, and follow scaled gravity up to a speed', () => {
    const scene = inMode(Mode.Projectile, {
      meshes: [],
      profile: { projectileGravityScale: 0.5, projectileMaxSpeed: 7 },
    }).hold(1, 0);
    expect(scene.step(60)).toMatchObject({ x: 0, y: expect.closeTo(5 - GRAVITY / 4, 9) });
    expect(scene.step(60).vy).toBeCloseTo(-7, 9);
  });

  test('home on a point, and face their way', () => {
    const scene = inMode(Mode.Projectile, { profile: { gravity: 0, faceVelocity: true } });
    setHoming(scene.world, scene.eid, [0, 105, 100], 4);
    expect(scene.step(30).vy).toBeCloseTo(2 * Math.SQRT1_2, 9);
    expect(scene.Rotation.x[scene.eid]).toBeCloseTo(-Math.sin(Math.PI / 8), 9);
  });

  test('bounce by the rule, use the rest of the tick, and come to rest once', () => {
    const scene = inMode(Mode.Projectile, { position: [0, SKIN + 0.05, 0], profile: { gravity: 0 } }).setVelocity(
      5,
      -10,
      0,
    );
    expect(scene.step()).toMatchObject({
      vx: expect.closeTo(4, 6),
      vy: expect.closeTo(6, 6),
      y: expect.closeTo(SKIN + 6 * (TICK - 0.005), 5),
    });
    for (const hertz of [30, 240]) {
      const ball = inMode(Mode.Projectile).setVelocity(2, 0, 0);
      expect(
        times(8 * hertz, () => ball.step(1, 1 / hertz) && readEvents(ball.world, EventType.Rested)).flat(),
      ).toHaveLength(1);
      expect(ball.now()).toMatchObject({ vx: 0, y: expect.closeTo(SKIN, 2) });
    }
  });

  test('that do not bounce stick where they hit, until they are launched', () => {
    const scene = inMode(Mode.Projectile, {
      meshes: [box([2, -9, -9], [3, 9, 9])],
      profile: { bounces: false },
    }).setVelocity(50, 0, 0);
    const stuck = scene.step(3);
    expect([scene.step(60), scene.MovementMode.resting[scene.eid]]).toEqual([stuck, 1]);
    launch(scene.world, scene.eid, [-3, 0, 0]);
    expect([scene.step(20).x, modeOf(scene)]).toEqual([expect.closeTo(stuck.x - 1, 9), Mode.Projectile]);
  });

  test('that has stuck falls when its wall is removed', () => {
    const scene = inMode(Mode.Projectile, { meshes: [], profile: { bounces: false } }).setVelocity(50, 0, 0);
    const wall = addCollider(scene.world, addEntity(scene.world), { box: [1, 99, 9], position: [2.5, 0, 0] });
    scene.step(9);
    removeEntity(scene.world, wall);
    expect(scene.step(30).vy).toBeCloseTo(-GRAVITY * 30 * TICK, 9);
  });
});

test('none does not move, and discards forces and root motion', () => {
  const scene = inMode(Mode.None).hold(1, 0).jump();
  addImpulse(scene.world, scene.eid, [500, 0, 0]);
  addRootMotion(scene.world, scene.eid, [1, 0, 0], [0, 1, 0, 0]);
  expect(scene.step(5)).toMatchObject({ x: 0, y: 5, vx: 0 });
  expect(scene.Rotation.w[scene.eid]).toBe(1);
  setMode(scene.world, scene.eid, Mode.Falling);
  expect(scene.hold(0, 0).step().vx).toBe(0);
});

test('switching modes at random loses no time, and never penetrates or tunnels', () => {
  forAll({ seed: seeds }, 25, ({ seed }) => {
    const random = createRandom(seed);
    const positions = triangleSoup(random, 150, 7).map((value, i) => (i % 3 === 1 ? value / 3 : value));
    const meshes = [floor(), { positions, indices: Uint32Array.from(times(positions.length / 3, (i) => i)) }];
    const oracle = createOracle(meshes);
    const scene = createScene({ meshes, position: [0, 8, 0], profile: { navSweep: true } });
    addVolume(scene.world, addEntity(scene.world), { sphere: 5, position: [4, 0, 0], water: true });
    addCollider(scene.world, addEntity(scene.world), { sphere: 1, position: [90, 0, 0] });
    setNavMesh(
      scene.world,
      move(
        profile(
          [
            [-30, 0],
            [30, 0],
          ],
          5,
        ),
        [0, 0, 16],
      ),
    );
    const profiler = startProfiler(scene.world, { spans: 0 });
    const modes = Object.values(Mode);
    for (let tick = 0, before = scene.now(); tick < 500; tick++) {
      if (random() < 0.06) setMode(scene.world, scene.eid, modes[Math.floor(random(0, modes.length))]);
      if (random() < 0.05)
        rise(scene.hold(random(-1, 1) - before.x / 9, random(-1, 1) - before.z / 14), random(-1, 0.5));
      if (random() < 0.02) scene.jump();
      const now = scene.step(1, random(0.004, 0.04));
      expect(findFault(oracle, RADIUS, HEIGHT, before, now)).toBeUndefined();
      const asleep = internals(scene.world).components.Last.sleepVersion[scene.eid] !== 0;
      if (!asleep) expect(internals(scene.world).components.TickState.timeLeft[scene.eid]).toBeLessThan(1e-8);
      before = now;
    }
    expect(profiler.stop().counters.rounds).toBeGreaterThan(0.3);
  });
});
