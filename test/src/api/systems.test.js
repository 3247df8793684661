import { addComponent, addEntity, removeEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { addCharacter, addSystem, EventType, Mode, startProfiler } from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { createStage } from '../../support/stage.js';

function tagged(stage, actor) {
  const Tag = {};
  addComponent(stage.world, actor.eid, Tag);
  return [Tag];
}

describe('instead of velocity', () => {
  function owned(stage, write) {
    const actor = stage.spawn([0, 0.01, 0]);
    stage.run(0.1);
    addSystem(stage.world, {
      name: 'own',
      query: tagged(stage, actor),
      instead: 'velocity',
      run(eids, seconds) {
        for (const eid of eids) write(eid, seconds[eid]);
      },
    });
    return actor;
  }

  testOver(
    'a velocity is moved as written, past the speed limit and whatever the input',
    { hz: [60, 10] },
    ({ hz }) => {
      const stage = createStage({ hz });
      const other = stage.spawn([0, 0.01, 5]).hold(-1, 0, 0);
      const actor = owned(stage, (eid) => {
        stage.Velocity.x[eid] = 12;
      }).hold(-1, 0, 0);
      stage.run(1);
      expect(actor.position[0]).toBeCloseTo(12, 6);
      expect(stage.Velocity.x[other.eid]).toBeCloseTo(-5, 6);
    },
  );

  testOver('the seconds add up to the time that has passed', { hz: [60, 7] }, ({ hz }) => {
    const stage = createStage({ hz });
    let total = 0;
    owned(stage, (_, seconds) => {
      total += seconds;
    });
    stage.run(1);
    expect(total).toBeCloseTo(1, 9);
  });

  test("an upward velocity lifts a walker off, and only the game's gravity brings it down", () => {
    const stage = createStage();
    const [speed, gravity] = [6, 20];
    const actor = owned(stage, (eid, seconds) => {
      stage.Velocity.y[eid] -= gravity * seconds;
    });
    stage.Velocity.y[actor.eid] = speed;
    // Euler's method falls short of the true apex by half a tick's travel.
    expect(stage.peak(1, () => actor.position[1]) - 0.01).toBeCloseTo(speed ** 2 / 2 / gravity - speed / 120, 2);
    expect(actor.grounded).toBe(true);
    expect(stage.events.filter(({ type }) => type === EventType.Apex)).toHaveLength(1);
  });

  test('a wall still takes the velocity that runs into it', () => {
    const stage = createStage();
    stage.box([2, 0, -50], [3, 3, 50]);
    const actor = owned(stage, (eid) => {
      stage.Velocity.x[eid] = stage.Velocity.z[eid] = 4;
    });
    stage.run(1);
    expect(actor.position[0]).toBeCloseTo(2 - 0.36, 2);
    expect([stage.Velocity.x[actor.eid], stage.Velocity.z[actor.eid]].map(Math.round)).toEqual([0, 4]);
  });
});

test('instead of rotation, a character keeps the facing that the game gives it, until the system is removed', () => {
  const stage = createStage();
  const actor = stage.spawn([0, 0.01, 0]).hold(1, 0, 0);
  const remove = addSystem(stage.world, { name: 'own', query: tagged(stage, actor), instead: 'rotation', run() {} });
  stage.run(1);
  expect(stage.Rotation.y[actor.eid]).toBe(0);
  remove();
  stage.run(1);
  expect(stage.Rotation.y[actor.eid]).toBeCloseTo(Math.SQRT1_2, 9);
});

test('a system needs exactly one place, and can replace only velocity or rotation', () => {
  const { world, Position } = createStage();
  const add = (place) => () => addSystem(world, { name: 'own', query: [Position], run() {}, ...place });
  expect(add({ after: 'floor', instead: 'velocity' })).toThrow('exactly one of before, after and instead');
  expect(add({ instead: 'floor' })).toThrow(/instead must be/);
});

testOver(
  'a character that gets a removed id within a tick starts afresh',
  { after: ['input', 'velocity', 'floor', 'rotation'] },
  ({ after }) => {
    const stage = createStage();
    const { eid } = stage.spawn([0, 0.01, 0]).hold(1, 0, 0);
    stage.run(1);
    const remove = addSystem(stage.world, {
      name: 'respawn',
      query: [stage.Position],
      after,
      run() {
        removeEntity(stage.world, eid);
        expect(addCharacter(stage.world, addEntity(stage.world), { position: [40, 3, 0] })).toBe(eid);
        remove();
      },
    });
    stage.tick();
    expect([stage.Position.x[eid], stage.Position.y[eid], stage.Velocity.x[eid]]).toEqual([40, 3, 0]);
    stage.run(1);
    expect([stage.Position.x[eid], stage.MovementMode.mode[eid]]).toEqual([40, Mode.Walking]);
  },
);

test('the floor system finds the floors: after sweep-and-slide a walker still has its last one', () => {
  const stage = createStage();
  const { eid } = stage.spawn([0, 0.01, 0]).hold(1, 0, 0);
  stage.run(1);
  const lags = {};
  for (const after of ['sweep-and-slide', 'floor']) {
    const run = () => {
      lags[after] = stage.Position.x[eid] - stage.FloorState.pointX[eid];
    };
    addSystem(stage.world, { name: `after ${after}`, query: [stage.Position], after, run });
  }
  const profiler = startProfiler(stage.world);
  stage.tick();
  expect(lags['sweep-and-slide']).toBeCloseTo(5 / 60, 6);
  expect(lags.floor).toBeCloseTo(0, 6);
  const names = profiler.stop().systems.map(({ name }) => name);
  expect(names.filter((name) => /sweep|floor/.test(name))).toEqual([
    'sweep-and-slide',
    'after sweep-and-slide',
    'floor',
    'after floor',
  ]);
});

describe("a system's name", () => {
  const add = ({ world }, name, run = () => {}) =>
    addSystem(world, { name, query: [world.characters.Position], after: 'input', run });

  test.each(['goals', 'paths'])('may be "%s", like a built-in pass, and has one row in a report', (name) => {
    const stage = createStage();
    stage.spawn([0, 0.01, 0]);
    let calls = 0;
    add(stage, name, () => calls++);
    const profiler = startProfiler(stage.world);
    stage.tick();
    expect(calls).toBe(1);
    expect(profiler.stop().systems.filter((system) => system.name === name)).toHaveLength(1);
  });

  test('may not be one that before and after take', () => {
    expect(() => add(createStage(), 'floor')).toThrow(/name must be other than/);
  });

  test('may be one of 42 in a world, as in release 0.1.0', () => {
    const stage = createStage();
    expect(() => {
      for (let i = 0; i < 42; i++) add(stage, `system ${i}`);
    }).not.toThrow();
  });
});
