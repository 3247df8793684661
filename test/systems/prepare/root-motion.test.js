import { describe, expect, test } from 'vitest';
import {
  addMotionSource,
  addRootMotion,
  Mode,
  removeMotionSource,
  requestVelocity,
  setMode,
  updateCharacters,
} from '../../../src/index.ts';
import { between, forAll, oneOf } from '../../support/property.js';
import { createScene, GRAVITY, RADIUS, SKIN, TICK } from '../../support/scene.js';
import { box, floor, times } from '../../support/shapes.js';

const yawed = (radians) => [0, Math.sin(radians / 2), 0, Math.cos(radians / 2)];
const yawOf = ({ Rotation, eid }) => 2 * Math.atan2(Rotation.y[eid], Rotation.w[eid]);
const wall = box([2, 0, -30], [3, 3, 30]);
const each = (scene, ticks, act, seconds) =>
  times(ticks, () => {
    act(scene.world, scene.eid);
    return scene.step(1, seconds);
  });

describe('a path request', () => {
  test.each([
    [[3, 0, 0], {}, 3],
    [[9, 4, 0], {}, 5],
    [[0.1, 0, 0], { fullSpeed: true }, 5],
  ])('for %o with %o accelerates to %d m/s, faces that way, and lasts one tick', (velocity, options, speed) => {
    const scene = createScene();
    each(scene, 30, (world, eid) => requestVelocity(world, eid, velocity, options)).forEach(({ vx }, i) => {
      expect(vx).toBeCloseTo(Math.min(20 * TICK * (i + 1), speed), 9);
    });
    expect(yawOf(scene)).toBeCloseTo(Math.PI / 2, 9);
    expect(scene.step().vx).toBeCloseTo(speed - (16 * speed + 20) * TICK, 9);
  });

  test('can set the velocity without accelerating', () => {
    expect(
      each(createScene(), 1, (world, eid) => requestVelocity(world, eid, [0, 0, 4], { outright: true }))[0].vz,
    ).toBeCloseTo(4, 9);
  });

  test('arrives without overshooting', () => {
    forAll(
      { goal: between(0.01, 9), speed: between(0, 12), hertz: oneOf(10, 60, 144) },
      30,
      ({ goal, speed, hertz }) => {
        const scene = createScene().setVelocity(speed, 0, 0);
        const follow = (world, eid) =>
          requestVelocity(world, eid, [5, 0, 0], { stopWithin: Math.max(goal - scene.now().x, 0) });
        const trace = each(scene, 3 * hertz, follow, 1 / hertz);
        expect(Math.max(...trace.map(({ x }) => x))).toBeLessThan(goal + 1e-9);
        expect(trace.at(-1).x).toBeCloseTo(goal, 3);
      },
    );
  });
});

describe('root motion from animation', () => {
  test('replaces the velocity, in its own axes, and turns after the usual turning', () => {
    const scene = createScene({ rotation: yawed(Math.PI / 2) }).hold(0, -1);
    const [now] = each(scene, 1, (world, eid) => addRootMotion(world, eid, [0, 0, 0.2], yawed(0.1)));
    expect(now).toMatchObject({ x: expect.closeTo(0.2, 9), z: expect.closeTo(0, 9), vx: expect.closeTo(12, 9) });
    expect(yawOf(scene)).toBeCloseTo(Math.PI / 2 + 0.1, 9);
    const turning = createScene({ profile: { turnDuringRootMotion: true } }).hold(1, 0);
    each(turning, 1, (world, eid) => addRootMotion(world, eid, [0, 0, 0], yawed(0.1)));
    expect(yawOf(turning)).toBeCloseTo(2 * Math.PI * TICK + 0.1, 9);
  });

  test('collides, and keeps its own velocity', () => {
    const trace = each(createScene({ meshes: [floor(), wall] }), 30, (world, eid) =>
      addRootMotion(world, eid, [0.1, 0, 0]),
    );
    expect(trace.at(-1)).toMatchObject({ x: expect.closeTo(2 - RADIUS - SKIN, 4), vx: expect.closeTo(6, 9) });
  });

  test.each([
    [Mode.Falling, -GRAVITY / 2],
    [Mode.Flying, 3],
  ])('in mode %d ends %d m higher', (mode, rise) => {
    const scene = createScene({ position: [0, 50, 0] });
    setMode(scene.world, scene.eid, mode);
    expect(each(scene, 60, (world, eid) => addRootMotion(world, eid, [0.1, 0.05, 0])).at(-1)).toMatchObject({
      x: expect.closeTo(6, 9),
      y: expect.closeTo(50 + rise, 9),
    });
  });

  test.each([20, 144])('given each frame at %d Hz adds up to the same motion', (hertz) => {
    const scene = createScene();
    const expected = [0, 0];
    for (let frame = 0; frame < hertz; frame++) {
      addRootMotion(scene.world, scene.eid, [0, 0, 2 / hertz], yawed(1 / hertz));
      updateCharacters(scene.world, 1 / hertz);
      expected[0] += (2 / hertz) * Math.sin(frame / hertz);
      expected[1] += (2 / hertz) * Math.cos(frame / hertz);
    }
    expect([scene.now().x, scene.now().z, yawOf(scene)]).toEqual(
      [...expected, 1].map((value) => expect.closeTo(value, 9)),
    );
  });

  test('outranks motion sources', () => {
    const scene = createScene();
    addMotionSource(scene.world, scene.eid, { velocity: [9, 0, 0], seconds: 1, priority: 99 });
    expect(each(scene, 1, (world, eid) => addRootMotion(world, eid, [0, 0, 0.1]))[0]).toMatchObject({
      x: 0,
      z: expect.closeTo(0.1, 9),
    });
  });
});

describe('a motion source', () => {
  const withSources = (sources, options) => {
    const scene = createScene(options);
    return { ...scene, sources: sources.map((source) => addMotionSource(scene.world, scene.eid, source)) };
  };

  test.each([
    [{}, 12],
    [{ finishSpeed: 2 }, 2],
    [{ finishVelocity: [-1, 0, 0] }, -1],
  ])('goes exactly its distance, and with %o leaves %d m/s', (finish, vx) => {
    const scene = withSources([{ velocity: [12, 0, 0], seconds: 0.21, yawRateDegrees: 100, ...finish }]);
    expect(scene.step(13)).toMatchObject({ x: expect.closeTo(12 * 0.21, 9), vx: expect.closeTo(vx, 9) });
    expect(yawOf(scene)).toBeCloseTo((21 * Math.PI) / 180, 9);
    expect(removeMotionSource(scene.world, scene.eid, scene.sources[0])).toBe(false);
  });

  test('with the highest priority acts, and the next when that is removed', () => {
    const scene = withSources([
      { velocity: [0, 0, 7], seconds: 1, priority: 2 },
      { velocity: [3, 0, 0], seconds: 1, priority: 1 },
    ]);
    expect(scene.step()).toMatchObject({ vx: 0, vz: 7 });
    removeMotionSource(scene.world, scene.eid, scene.sources[0]);
    expect(scene.step()).toMatchObject({ vx: 3, vz: 0 });
  });

  test('that is additive sums on top, and never compounds', () => {
    const wind = { velocity: [0, 0, 2], seconds: 1, additive: true };
    const scene = withSources([wind, wind]).hold(1, 0).setVelocity(5, 0, 0);
    expect(scene.step(90)).toMatchObject({ x: expect.closeTo(7.5, 9), z: expect.closeTo(4, 9), vz: 0 });
    expect(withSources([{ ...wind, velocity: [9, 0, 0] }], { meshes: [floor(), wall] }).step(70)).toMatchObject({
      x: expect.closeTo(2 - RADIUS - SKIN, 3),
      vx: 0,
    });
  });

  test('moves to a place on time, through the air', () => {
    expect(withSources([{ moveTo: [3, 2, -1], seconds: 0.49 }]).step(30)).toMatchObject({
      x: expect.closeTo(3, 9),
      y: expect.closeTo(2, 9),
      z: expect.closeTo(-1, 9),
    });
  });

  test('that is horizontal leaves the fall to gravity', () => {
    expect(
      withSources([{ velocity: [4, 9, 0], seconds: 1, horizontal: true }], { position: [0, 50, 0] }).step(60),
    ).toMatchObject({ x: expect.closeTo(4, 9), y: expect.closeTo(50 - GRAVITY / 2, 9) });
  });
});
