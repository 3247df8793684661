import { addComponent, addEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { createLadders } from '../../../examples/ladder.mjs';
import { addWindZone, Windblown } from '../../../examples/wind.mjs';
import {
  addCharacter,
  addForce,
  addSystem,
  defineMode,
  Mode,
  resizeCapsule,
  setGravity,
  setMode,
  startProfiler,
  stepCharacters,
} from '../../../src/index.ts';
import { createScene, GRAVITY, RADIUS, SKIN, TICK } from '../../support/scene.js';
import { box, floor, times } from '../../support/shapes.js';

function inCustomMode(options, sceneOptions) {
  const scene = createScene(sceneOptions);
  const mode = defineMode(scene.world, options);
  setMode(scene.world, scene.eid, mode);
  return { ...scene, mode };
}

describe("a game's own mode", () => {
  test('drives, sweeps and finds the floor with the tools', () => {
    const seen = [];
    const scene = inCustomMode(
      {
        step(tools) {
          tools.drive({ acceleration: 60 });
          seen.push(tools.sweep([9, 0, 0]).distance, tools.findFloor(9).distance);
          tools.move(tools.velocity.map((speed) => speed * tools.seconds));
        },
      },
      { meshes: [floor(), box([2, 0, -9], [3, 9, 9])], position: [0, 1, 0] },
    );
    expect(scene.hold(1, 0).step().x).toBeCloseTo(60 * TICK * TICK, 9);
    expect(seen).toEqual([expect.closeTo(2 - RADIUS - SKIN, 4), expect.closeTo(1 - SKIN, 4)]);
  });

  test('outlasts a resize before its first tick', () => {
    const scene = inCustomMode({ step() {} });
    resizeCapsule(scene.world, scene.eid, RADIUS, 1);
    scene.step();
    expect(scene.MovementMode.mode[scene.eid]).toBe(scene.mode.id);
  });

  test('has state that starts afresh, and hands unused time on', () => {
    const scene = inCustomMode(
      {
        state: { fuel: 0.11 },
        step(tools, { fuel }) {
          fuel[tools.eid] -= tools.seconds;
          if (fuel[tools.eid] <= 0) tools.switchTo(Mode.Falling, -fuel[tools.eid]);
        },
      },
      { position: [0, 50, 0] },
    );
    expect(scene.step(30).vy).toBeCloseTo(-GRAVITY * 0.39, 9);
    setMode(scene.world, scene.eid, scene.mode);
    scene.step();
    expect(scene.mode.state.fuel[scene.eid]).toBeCloseTo(0.11 - TICK, 9);
  });

  test.each([
    [
      /boom/,
      () => {
        throw new Error('boom');
      },
    ],
    [/velocity/, (tools) => tools.velocity.fill(NaN)],
    [/during a tick/, (_tools, world) => stepCharacters(world)],
  ])('that fails with %s leaves the world fit to step', (message, fail) => {
    const scene = inCustomMode({
      step: (tools) => {
        tools.slide([1, 0, 0]);
        fail(tools, scene.world);
      },
    });
    setGravity(scene.world, scene.eid, [0, -9, 3]);
    const other = addCharacter(scene.world, addEntity(scene.world), { position: [9, 50, 0] });
    expect(() => scene.step()).toThrow(message);
    setMode(scene.world, scene.eid, Mode.None);
    expect(scene.step()).toMatchObject({ x: expect.closeTo(0, 9) });
    expect(scene.Velocity.y[other]).toBeCloseTo(-2 * GRAVITY * TICK, 9);
  });

  test('climbs a ladder, and steps off at the top', () => {
    const scene = createScene({ meshes: [floor(), box([2, 0, -9], [30, 4, 9])] }).hold(1, 0);
    const ladders = createLadders(scene.world);
    ladders.add([2, 0, 0], 4, [1, 0, 0]);
    const trace = times(180, () => {
      const now = scene.step();
      ladders.update();
      return now;
    });
    expect(trace.find(({ y }) => y > 2).vy).toBeCloseTo(2.5, 9);
    expect(trace.at(-1)).toMatchObject({ y: expect.closeTo(4 + SKIN, 3), grounded: true, vx: expect.closeTo(5, 6) });
  });
});

describe("a game's own system", () => {
  test('blows only those that match, in the same tick, and is profiled', () => {
    const scene = createScene({ position: [0, 50, 0] });
    const sheltered = addCharacter(scene.world, addEntity(scene.world), { position: [5, 50, 0] });
    addComponent(scene.world, scene.eid, Windblown);
    const stop = addWindZone(scene.world, { min: [-9, 0, -9], max: [9, 99, 9], wind: [0, 0, 3] });
    const profiler = startProfiler(scene.world);
    expect(scene.step()).toMatchObject({ vz: expect.closeTo(3 * TICK, 9), z: expect.closeTo(3 * TICK * TICK, 9) });
    stop();
    expect([scene.step().vz, scene.Velocity.z[sheltered]]).toEqual([expect.closeTo(3 * TICK, 9), 0]);
    expect(profiler.stop().systems.map(({ name }) => name)).toContain('wind');
  });

  test('runs where it was put, sees the world axes, and may make requests', () => {
    const scene = createScene({ meshes: [], position: [1, 2, 3] });
    setGravity(scene.world, scene.eid, [GRAVITY, 0, 0]);
    const seen = [];
    const note = (name, place) =>
      addSystem(scene.world, {
        name,
        query: [scene.Position],
        ...place,
        run: ([eid]) => seen.push([name, scene.Position.x[eid]]),
      });
    note('last', { after: 'rotation' });
    note('first', { before: 'sweep-and-slide' });
    addSystem(scene.world, {
      name: 'force',
      query: [scene.Position],
      before: 'input',
      run: ([eid]) => addForce(scene.world, eid, [0, 0, 70]),
    });
    expect(scene.step().vz).toBeCloseTo(TICK, 9);
    expect(seen).toEqual([
      ['first', expect.closeTo(1, 9)],
      ['last', expect.closeTo(1 + (GRAVITY * TICK * TICK) / 2, 9)],
    ]);
  });

  test('that writes NaN spoils nothing', () => {
    const scene = createScene();
    addSystem(scene.world, {
      name: 'bad',
      query: [scene.Position],
      after: 'velocity',
      run([eid]) {
        scene.Position.x[eid] = scene.Velocity.z[eid] = NaN;
      },
    });
    expect(scene.step(3)).toMatchObject({ x: 0, z: 0, vz: 0, grounded: true });
  });
});
