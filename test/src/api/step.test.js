import { describe, expect, test } from 'vitest';
import {
  addLookInput,
  addMovementInput,
  getTickFraction,
  startProfiler,
  teleport,
  updateCharacters,
} from '../../../src/index.ts';
import { createScene, row, SKIN, TICK } from '../../support/scene.js';
import { ramp, stairs, times } from '../../support/shapes.js';

const running = (options) => createScene(options).hold(1, 0).setVelocity(5, 0, 0);

describe('updateCharacters', () => {
  test.each([24, 60, 144])('runs 60 ticks a second at %d frames a second', (hertz) => {
    const { world } = createScene();
    let ticks = 0;
    for (let i = 0; i < hertz; i++) updateCharacters(world, 1 / hertz, () => ticks++);
    expect(ticks).toBe(60);
  });

  test('caps the ticks of one frame, and drops the rest', () => {
    const { world } = createScene({ options: { maxTicksPerFrame: 3 } });
    let ticks = 0;
    for (const seconds of [100, 0]) updateCharacters(world, seconds, () => ticks++);
    expect(ticks).toBe(3);
  });

  test('draws one tick behind, evenly', () => {
    const { world, eid, RenderPosition } = running();
    for (let frame = 1; frame <= 30; frame++) {
      updateCharacters(world, 0.007);
      expect(RenderPosition.x[eid]).toBeCloseTo(5 * Math.max(0.007 * frame - TICK, 0), 9);
    }
    expect(getTickFraction(world)).toBeCloseTo((0.21 / TICK) % 1, 9);
  });

  test('interpolates rotation', () => {
    const { world, eid, RenderRotation } = running();
    updateCharacters(world, 2.5 * TICK);
    expect(2 * Math.asin(RenderRotation.y[eid])).toBeCloseTo((9 * Math.PI) / 180, 6);
  });

  test('never blends across a teleport', () => {
    const { world, eid, RenderPosition } = running();
    updateCharacters(world, 1.3 * TICK);
    teleport(world, eid, [30, SKIN, 0]);
    const drawn = times(4, () => updateCharacters(world, 0.3 * TICK) && RenderPosition.x[eid]);
    expect(Math.min(...drawn)).toBe(30);
  });

  function heights(mesh, profile) {
    const { world, eid, Position, RenderPosition } = createScene({
      meshes: [mesh],
      position: [-1, SKIN, 0],
      profile,
    }).hold(1, 0);
    return times(120, () => updateCharacters(world, TICK) && { real: Position.y[eid], drawn: RenderPosition.y[eid] });
  }

  test('smooths a step, and ends on the real height', () => {
    const jolt = (trace) => Math.max(...trace.slice(1).map(({ drawn }, i) => drawn - trace[i].drawn));
    const smooth = heights(stairs(1, 0.4, 0));
    expect(jolt(smooth)).toBeLessThan(jolt(heights(stairs(1, 0.4, 0), { stepSmoothingTime: 0 })) / 3);
    expect(smooth.at(-1).drawn).toBeCloseTo(0.4 + SKIN, 4);
  });

  test('does not lag on a slope', () => {
    const trace = heights(ramp(30, 20));
    expect(trace.at(-1).drawn).toBeCloseTo(trace.at(-2).real, 3);
  });
});

describe('pending input', () => {
  test('adds to held input, lasts one tick, and stays readable', () => {
    const scene = createScene().hold(0.25, 0);
    addMovementInput(scene.world, scene.eid, [1, 0, 0], 0.25);
    addMovementInput(scene.world, scene.eid, [0, 3, 0.5]);
    expect(scene.step().vx).toBeCloseTo(0.5 * 20 * TICK, 9);
    expect(row(scene.Input, scene.eid)).toMatchObject({ x: 0.25, consumedX: 0.5, consumedY: 3, consumedZ: 0.5 });
    scene.step();
    expect(row(scene.Input, scene.eid)).toMatchObject({ consumedX: 0.25, consumedZ: 0 });
  });

  test('can be relative to the control rotation', () => {
    const scene = createScene();
    addLookInput(scene.world, scene.eid, Math.PI / 2);
    addMovementInput(scene.world, scene.eid, [0.5, 0, 1], 1, { relative: true });
    scene.step();
    expect(row(scene.Input, scene.eid)).toMatchObject({
      consumedX: expect.closeTo(1, 9),
      consumedZ: expect.closeTo(-0.5, 9),
    });
  });

  test('while input is ignored, only forced input counts', () => {
    const scene = createScene().hold(1, 0).jump();
    addMovementInput(scene.world, scene.eid, [1, 0, 0]);
    addMovementInput(scene.world, scene.eid, [0, 0, 1], 1, { forced: true });
    scene.Input.ignored[scene.eid] = 1;
    expect(scene.step()).toMatchObject({ vx: 0, vz: expect.closeTo(20 * TICK, 9), grounded: true });
  });

  test.each([20, 144])('given once a frame at %d Hz, it is the same as held input', (hertz) => {
    const scene = createScene();
    for (let i = 0; i < hertz; i++) {
      addMovementInput(scene.world, scene.eid, [0.5, 0, 0]);
      updateCharacters(scene.world, 1 / hertz);
    }
    expect(scene.now().x).toBeCloseTo(createScene().hold(0.5, 0).step(60).x, 9);
  });

  test('a jump survives frames that run no tick', () => {
    const scene = createScene().jump();
    for (let i = 0; i < 4; i++) updateCharacters(scene.world, TICK / 4);
    expect(scene.now().vy).toBeGreaterThan(4);
  });
});

describe("the game's transform", () => {
  const x = expect.closeTo(5 * TICK, 6);
  const turned = expect.closeTo(Math.sin(Math.PI / 60), 6);

  test('as columns, which are never read', () => {
    const columns = (fields) => Object.fromEntries([...fields].map((field) => [field, new Float32Array(401).fill(9)]));
    const transform = { position: columns('xyz'), rotation: columns('xyzw') };
    const scene = running({ options: { transform } });
    scene.step();
    expect([row(transform.position, scene.eid), row(transform.rotation, scene.eid)]).toMatchObject([
      { x, z: 0 },
      { y: turned },
    ]);
  });

  test('as an array for each entity', () => {
    const transform = { position: [], rotation: times(5, () => new Float32Array(4)) };
    const scene = running({ options: { transform } });
    scene.step();
    expect([transform.position[scene.eid][0], transform.rotation[scene.eid][1]]).toEqual([x, turned]);
  });

  test('as a hook, which updateCharacters gives the drawn pose', () => {
    const calls = [];
    const scene = running({ options: { transform: (eid, position) => calls.push([eid, position[0]]) } });
    updateCharacters(scene.world, 2 * TICK);
    expect(calls).toEqual([[scene.eid, x]]);
  });
});

test('the profiler names each system and changes no result', () => {
  const scene = running();
  const profiler = startProfiler(scene.world);
  expect(scene.step(7)).toEqual(running().step(7));
  const { ticks, systems } = profiler.stop();
  expect(ticks).toBe(7);
  expect(systems.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['input', 'velocity', 'sweep-and-slide', 'floor', 'rotation']),
  );
});
