import { describe, expect, test } from 'vitest';
import { createScene, GRAVITY, JUMP_SPEED, row, SKIN, TICK } from '../../support/scene.js';
import { box, cos, floor, move, ramp, sin, turn } from '../../support/shapes.js';

const APEX = JUMP_SPEED ** 2 / (2 * GRAVITY);
const inAir = (profile) => createScene({ position: [0, 500, 0], profile });
const top = (trace) => Math.max(...trace.map(({ y }) => y)) - SKIN;

describe('gravity', () => {
  test.each([10, 60, 500])('a jump follows its parabola exactly at %d Hz, from the tick of the press', (hertz) => {
    createScene()
      .jump()
      .trace(Math.floor(0.85 * hertz), 1 / hertz)
      .forEach(({ y }, i) => {
        const t = (i + 1) / hertz;
        expect(y - SKIN).toBeCloseTo(JUMP_SPEED * t - (GRAVITY * t * t) / 2, 6);
      });
  });

  test('a fall is limited to the terminal speed', () => {
    expect(inAir().step(300).vy).toBe(-40);
  });

  test('a sub-step is divided at the apex, so a ceiling just under that is met', () => {
    const scene = createScene({ meshes: [floor(), box([-5, 1.8 + APEX, -5], [5, 4, 5])], profile: { maxSubstep: 1 } });
    scene.jump().step(1, 0.8);
    expect(row(scene.Contacts, scene.eid)).toMatchObject({ onCeiling: 1, ceilingNormalY: -1 });
  });

  test('a landing hands the rest of the tick to walking', () => {
    const drop = 0.5 * GRAVITY * 0.05 ** 2;
    const scene = createScene({
      position: [0, SKIN + 5 * drop, 0],
      profile: { groundFriction: 0, brakingDeceleration: 0 },
    });
    expect(scene.setVelocity(3, 0, 0).step(1, 0.2)).toMatchObject({ x: expect.closeTo(0.6, 9), grounded: true });
  });
});

describe('air control', () => {
  test('is a share of the acceleration, boosted while slow', () => {
    expect(inAir().hold(1, 0).step().vx).toBeCloseTo(20 * 0.7 * TICK, 9);
    expect(inAir().hold(1, 0).setVelocity(1, 0, 0).step().vx).toBeCloseTo(1 + 20 * 0.35 * TICK, 9);
    expect(inAir({ airControl: 0.8 }).hold(1, 0).step().vx).toBeCloseTo(20 * TICK, 9);
  });

  test('keeps excess speed but cannot add to it', () => {
    expect(inAir().hold(1, 0).setVelocity(9, 0, 0).step(30).vx).toBeCloseTo(9, 9);
  });

  test('air friction and braking act without input', () => {
    const scene = inAir({ airFriction: 1, airBrakingDeceleration: 3 });
    expect(scene.setVelocity(4, 0, 0).step().vx).toBeCloseTo(4 - (2 * 4 + 3) * TICK, 9);
  });

  test('pressing into a steep face does not slow the slide down the face', () => {
    const scene = createScene({ meshes: [ramp(55, 40)], position: [20, 29, 0], profile: { airControl: 1 } });
    const before = scene.step(30).vy;
    expect(scene.hold(1, 0).step(30).vy - before).toBeCloseTo(-GRAVITY * sin(55) ** 2 * 0.5, 2);
  });

  test('a steep face turns no speed into height', () => {
    const scene = createScene({ meshes: [ramp(50, 40)], position: [4, 6, 0] });
    const trace = scene.setVelocity(30, 0, 7).trace(10);
    expect(Math.max(...trace.map(({ vy }) => vy))).toBeLessThanOrEqual(0);
    expect(trace.at(-1).vz).toBeCloseTo(7, 4);
  });

  test.each([
    [true, true],
    [false, false],
  ])('with slideOnCeilings %s, a slanted ceiling deflects a jump: %s', (slideOnCeilings, deflects) => {
    const roof = move(turn(box([-3, 0, -5], [8, 0.3, 5]), 'z', 30), [0, 2.15, 0]);
    const scene = createScene({ meshes: [floor(), roof], profile: { slideOnCeilings } });
    const rise = (2.15 * cos(30) - 0.36) / cos(30) - 1.46;
    const upwards = Math.sqrt(JUMP_SPEED ** 2 - 2 * GRAVITY * rise);
    expect(scene.jump().step(12).vx).toBeCloseTo(deflects ? upwards * sin(30) * cos(30) : 0, deflects ? 0.7 : 9);
  });
});

describe('jumps', () => {
  test.each([1, 2, 3])('maxJumps %d allows that many between landings', (maxJumps) => {
    const scene = createScene({ profile: { maxJumps } });
    const jumped = [0, 1, 2, 3].filter(() => scene.jump().step(12).vy > JUMP_SPEED - 13 * GRAVITY * TICK);
    expect(jumped).toHaveLength(maxJumps);
    scene.step(200);
    expect(scene.jump().step().grounded).toBe(false);
  });

  test('a jump never slows a faster rise', () => {
    expect(inAir({ maxJumps: 2 }).setVelocity(0, 9, 0).jump().step().vy).toBeCloseTo(9 - GRAVITY * TICK, 9);
  });

  test.each([30, 60, 144])('holding suspends gravity for exactly jumpHoldTime at %d Hz', (hertz) => {
    const scene = createScene({ profile: { jumpHoldTime: 0.21 } });
    scene.Input.jumpHeld[scene.eid] = 1;
    expect(scene.jump().step(hertz / 2, 1 / hertz).y - SKIN).toBeCloseTo(
      JUMP_SPEED * 0.5 - (GRAVITY * 0.29 ** 2) / 2,
      6,
    );
  });

  test('releasing jump ends the hold for good', () => {
    const scene = createScene({ profile: { jumpHoldTime: 1 } });
    scene.Input.jumpHeld[scene.eid] = 1;
    scene.jump().step(6);
    scene.Input.jumpHeld[scene.eid] = 0;
    scene.step();
    scene.Input.jumpHeld[scene.eid] = 1;
    expect(top(scene.trace(60))).toBeCloseTo(JUMP_SPEED * 0.1 + APEX, 3);
  });

  test.each([
    [5, true],
    [7, false],
  ])('a press %d ticks after walking off a ledge jumps: %s', (ticks, jumps) => {
    const scene = createScene({ meshes: [box([-5, -9, -5], [1, 0, 5])] }).hold(1, 0);
    while (scene.step().grounded);
    scene.step(ticks);
    expect(scene.jump().step().vy > 0).toBe(jumps);
  });

  test('there is no coyote time after a jump', () => {
    const scene = createScene();
    scene.jump().step(2);
    expect(scene.jump().step().vy).toBeCloseTo(JUMP_SPEED - 3 * GRAVITY * TICK, 9);
  });

  test.each([
    [46, true],
    [45, false],
  ])('a press %d ticks into a flight of 51.4 jumps on landing: %s', (ticks, jumps) => {
    const scene = createScene();
    scene.jump().step(ticks);
    expect(scene.jump().step(15).vy > 0).toBe(jumps);
  });
});
