import { addEntity, removeEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import {
  addCharacter,
  addCollider,
  EventType,
  moveCollider,
  readEvents,
  updateCharacters,
  updateCollider,
} from '../../../src/index.ts';
import { between, forAll } from '../../support/property.js';
import { createScene, GRAVITY, JUMP_SPEED, RADIUS, row, SKIN, TICK } from '../../support/scene.js';
import { box, floor, stairs, times } from '../../support/shapes.js';

const yawed = (radians) => [0, Math.sin(radians / 2), 0, Math.cos(radians / 2)];

/** A scene with a kinematic collider that follows `path(t)`, which gives a position and perhaps a rotation. */
function withMover(shape, path, options) {
  const scene = createScene({ meshes: [], ...options });
  const [position, rotation] = path(0);
  const mover = addCollider(scene.world, addEntity(scene.world), { ...shape, position, rotation, kinematic: true });
  let time = 0;
  const run = (ticks) =>
    times(ticks, () => {
      time += TICK;
      moveCollider(scene.world, mover, ...path(time));
      return { ...scene.step(), t: time, events: readEvents(scene.world) };
    });
  return { ...scene, mover, run };
}

const DECK = { box: [8, 1, 8] };
const gliding = (x, y) => (t) => [[x * t, y * t - 0.5, 0]];

/** The deck sets off once the character has its footing. */
function riding(path, options) {
  const scene = withMover(DECK, path, options);
  scene.step();
  return scene;
}

describe('a moving base', () => {
  test('carries without lag or drift, and velocity is relative to the base', () => {
    const scene = riding(gliding(30, -20));
    for (const { x, y, t, vx, grounded } of scene.run(60)) {
      expect([x, y, vx, grounded]).toEqual([expect.closeTo(30 * t, 6), expect.closeTo(SKIN - 20 * t, 4), 0, true]);
    }
    expect(scene.Contacts.velocityX[scene.eid]).toBeCloseTo(30, 6);
  });

  test.each([true, false])('turns its rider, with turnWithBase %s its facing and its control too', (turnWithBase) => {
    const scene = riding((t) => [[0, -0.5, 0], yawed(2 * t)], { position: [3, SKIN, 0], profile: { turnWithBase } });
    const { x, z } = scene.run(600).at(-1);
    expect([x, z]).toEqual([expect.closeTo(3 * Math.cos(20), 6), expect.closeTo(-3 * Math.sin(20), 6)]);
    expect(scene.Input.yaw[scene.eid]).toBeCloseTo(turnWithBase ? 20 : 0, 9);
    expect(scene.Rotation.y[scene.eid]).toBeCloseTo(turnWithBase ? Math.sin(10) : 0, 9);
  });

  test('that tilts leaves an upright rider upright, and in its place', () => {
    const tilt = (t) => 0.2 * Math.sin(Math.PI * t);
    const scene = riding(
      (t) => [
        [0, -0.5, 0],
        [0, 0, Math.sin(tilt(t) / 2), Math.cos(tilt(t) / 2)],
      ],
      { position: [2, SKIN, 0] },
    );
    const trace = scene.run(240);
    expect(trace.every(({ grounded }) => grounded)).toBe(true);
    expect(trace.at(-1).x).toBeCloseTo(2, 3);
    expect(row(scene.Rotation, scene.eid)).toMatchObject({ x: 0, z: 0 });
  });

  test('slides on under a rider that a wall holds back', () => {
    const scene = riding(gliding(2, 0), { meshes: [box([1, 0.1, -9], [2, 3, 9])] });
    expect(scene.run(90).at(-1).x).toBeCloseTo(1 - RADIUS - SKIN, 3);
  });

  test('that is removed releases its rider, even if its id is reused', () => {
    const scene = riding(gliding(2, 0));
    const { x } = scene.run(10).at(-1);
    removeEntity(scene.world, scene.mover);
    addCollider(scene.world, addEntity(scene.world), { ...DECK, position: [50, 0, 0], kinematic: true });
    moveCollider(scene.world, scene.mover, [60, 0, 0]);
    expect(scene.step()).toMatchObject({ x, grounded: false });
  });

  test.each([
    ['full', [3, -2]],
    ['noDownward', [3, 0]],
    ['none', [0, 0]],
  ])('gives a jump its velocity: %s', (inheritVelocity, [x, y]) => {
    const scene = riding(gliding(3, -2), { profile: { inheritVelocity } });
    scene.run(5);
    scene.jump();
    expect(scene.run(1)[0]).toMatchObject({
      vx: expect.closeTo(x, 9),
      vy: expect.closeTo(JUMP_SPEED + y - GRAVITY * TICK, 9),
    });
  });

  test('gives a jump the velocity of its spin too', () => {
    const scene = riding((t) => [[0, -0.5, 0], yawed(2 * t)], { position: [3, SKIN, 0] });
    scene.jump();
    expect(scene.run(1)[0]).toMatchObject({ vx: expect.closeTo(0, 9), vz: expect.closeTo(-6, 9) });
  });

  test('gives a velocity that fades by its half-life', () => {
    const scene = riding(gliding(4, 0), { profile: { inheritedHalfLife: 0.25 } });
    scene.run(5);
    scene.jump();
    expect(scene.run(30).at(-1).vx).toBeCloseTo(1, 9);
  });

  test('a jump on a rising lift is the same as one on the ground, seen from the lift', () => {
    const scene = riding(gliding(1, 6));
    scene.run(5);
    scene.jump();
    const trace = scene.run(60);
    trace.slice(0, 50).forEach(({ y, t }, i) => {
      const flown = (i + 1) * TICK;
      expect(y - 6 * t - SKIN).toBeCloseTo(JUMP_SPEED * flown - (GRAVITY * flown ** 2) / 2, 3);
    });
    expect(trace.at(-1)).toMatchObject({
      grounded: true,
      vx: expect.closeTo(0, 6),
      y: expect.closeTo(6 * trace.at(-1).t + SKIN, 3),
    });
  });

  test('gives its velocity to a rider that walks off the edge', () => {
    const scene = riding((t) => [[0, -0.5, 3 * t]], { position: [3, SKIN, 0] });
    scene.hold(1, 0);
    expect(scene.run(60).find(({ grounded }) => !grounded).vz).toBeCloseTo(3, 6);
  });

  test('a pose given for a frame is spread over its ticks, and one given for a tick is not', () => {
    const scene = riding(gliding(0, 0));
    const seen = [];
    moveCollider(scene.world, scene.mover, [3, -0.5, 0]);
    updateCharacters(scene.world, 3 * TICK, () => seen.push(scene.now().x));
    updateCharacters(scene.world, 2 * TICK, () => {
      seen.push(scene.now().x);
      moveCollider(scene.world, scene.mover, [scene.now().x + 0.5, -0.5, 0]);
    });
    expect([...seen, scene.now().x]).toEqual([0, 1, 2, 3, 3.5, 4].map((x) => expect.closeTo(x, 9)));
  });

  test('a lift is drawn without lag', () => {
    const scene = riding(gliding(0, 0));
    for (let i = 1; i <= 10; i++) {
      moveCollider(scene.world, scene.mover, [0, 0.1 * i - 0.5, 0]);
      updateCharacters(scene.world, TICK);
    }
    expect(scene.RenderPosition.y[scene.eid]).toBeCloseTo(0.9 + SKIN, 4);
  });

  test('that updateCollider teleports carries nobody', () => {
    const scene = riding(gliding(0, 0));
    updateCollider(scene.world, scene.mover, { position: [2, -0.5, 0] });
    expect(scene.step()).toMatchObject({ x: 0, grounded: true });
  });
});

describe('a moving wall', () => {
  const WALL = { box: [0.02, 6, 9] };
  const advancing = (speed) => (t) => [[speed * t - 1, 2, 0]];

  test('pushes at any speed without passing through, on the ground and in the air', () => {
    forAll({ speed: between(0.5, 200), height: between(0, 2) }, 30, ({ speed, height }) => {
      const scene = withMover(WALL, advancing(speed), { meshes: [floor(500)], position: [0, height, 0] });
      for (const { x, t } of scene.run(100)) expect(x - (speed * t - 1)).toBeGreaterThan(RADIUS);
    });
  });

  test('pushes a walker up stairs', () => {
    const scene = withMover(WALL, advancing(2), { meshes: [stairs(4, 0.2, 0.4)], position: [-0.5, SKIN, 0] });
    expect(scene.run(120).at(-1)).toMatchObject({
      x: expect.closeTo(3.01 + RADIUS + SKIN, 2),
      y: expect.closeTo(0.8 + SKIN, 3),
    });
  });

  test('gives a falling character its own speed, and no more', () => {
    const scene = withMover({ box: [0.02, 90, 9] }, advancing(3));
    expect(scene.run(60).at(-1)).toMatchObject({
      vx: expect.closeTo(3, 4),
      x: expect.closeTo(2.01 + RADIUS + SKIN, 2),
      vy: expect.closeTo(-GRAVITY, 4),
    });
  });

  test('that recedes is followed at its speed', () => {
    const scene = withMover(WALL, (t) => [[1 + 2 * t, 2, 0]], { meshes: [floor()] });
    scene.hold(1, 0);
    for (const { vx, x, t } of scene.run(90).slice(60))
      expect([vx, 0.99 + 2 * t - x]).toEqual([expect.closeTo(2, 1), expect.closeTo(RADIUS + SKIN, 2)]);
  });

  test('that turns sweeps a character along', () => {
    const scene = withMover({ box: [12, 4, 0.1] }, (t) => [[0, 2, 0], yawed(3 * t)], {
      meshes: [floor()],
      position: [2, SKIN, -1],
    });
    for (const { x, z, t } of scene.run(25))
      expect(-x * Math.sin(3 * t) - z * Math.cos(3 * t)).toBeGreaterThan(RADIUS + 0.04);
  });
});

describe('a crush', () => {
  const crushes = (trace) => trace.flatMap(({ events }) => events).filter(({ type }) => type === EventType.Crushed);

  test('against a wall is reported, and leaves the character clear of the wall', () => {
    const scene = withMover({ box: [4, 8, 9] }, (t) => [[Math.min(t, 1.6) - 2.5, 2, 0]], {
      meshes: [floor(), box([1.4, 0, -9], [1.41, 9, 9])],
    });
    const trace = scene.run(150);
    expect(Math.max(...trace.map(({ x }) => x))).toBeLessThan(1.4 - RADIUS + 1e-6);
    expect(Math.min(...trace.map(({ y }) => y))).toBeGreaterThan(0);
    expect(crushes(trace)[0].collider).toBe(scene.mover);
    expect(row(scene.Contacts, scene.eid)).toMatchObject({ crushed: 1, stuck: 0 });
  });

  test.each([
    ['a lift and a ceiling', [box([-9, 2.5, -9], [9, 2.51, 9])], (t) => [[0, 1.2 * Math.sin(t) - 0.5, 0]]],
    ['a press and a floor', [floor()], (t) => [[0, 3 - 1.2 * Math.sin(t), 0]]],
  ])('between %s is reported, and survived', (_name, meshes, path) => {
    const scene = withMover(DECK, path, { meshes });
    scene.step();
    const trace = scene.run(188);
    expect(trace.every(({ x, y }) => Math.abs(x) < 1e-3 && y > 0 && y < 0.7)).toBe(true);
    expect(crushes(trace).length).toBeGreaterThan(30);
    expect(trace.at(-1)).toMatchObject({ grounded: true, y: expect.closeTo(SKIN, 1) });
  });
});

test.each([3, 15, 30])('a character that jumps between two others keeps the speed of a deck at %d m/s', (speed) => {
  const scene = withMover(DECK, gliding(speed, 0));
  for (const x of [-0.75, 0.75]) addCharacter(scene.world, addEntity(scene.world), { position: [x, SKIN, 0] });
  scene.step();
  scene.run(9);
  scene.jump();
  expect(scene.run(9).at(-1).vx).toBeCloseTo(speed, 6);
});

test.each([60, 45, 144])('a deck that is moved once in each uneven frame at %d Hz gives a jumper its speed', (rate) => {
  for (let jumpAt = 20; jumpAt < 30; jumpAt++) {
    const scene = riding(gliding(0, 0));
    for (let frame = 0, time = 0; frame < jumpAt + 9; frame++) {
      const seconds = 1 / rate + 5e-4 * Math.sin(2.4 * frame);
      time += seconds;
      moveCollider(scene.world, scene.mover, [3 * time, -0.5, 0]);
      if (frame === jumpAt) scene.jump();
      updateCharacters(scene.world, seconds);
    }
    expect([scene.now().grounded, scene.now().vx]).toEqual([false, expect.closeTo(3, 6)]);
  }
});
