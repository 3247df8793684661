import { addEntity } from 'bitecs';
import { expect, test } from 'vitest';
import { addVolume, EventType, Mode, readEvents, setMode, traceCharacter } from '../src/index.ts';
import { createScene } from './support/scene.js';
import { box, floor, move, times, turn } from './support/shapes.js';

function reasonsOver(ticks, { world, eid, step }) {
  traceCharacter(world, eid);
  const events = times(ticks, () => step() && readEvents(world, EventType.Trace)).flat();
  return [...new Set(events.map(({ reason }) => reason))].sort();
}

test.each([
  [90, 'stepTooHigh'],
  [89.9, 'stepTooHigh'],
  [85, 'stepTooHigh'],
  [70, 'noTop'],
  [55, 'noTop'],
])('a tall face at %s degrees stops a walker with the reason %s', (degrees, reason) => {
  const block = move(turn(box([0, -1, -5], [3, 4, 5]), 'z', degrees - 90), [2, 0, 0]);
  expect(reasonsOver(60, createScene({ meshes: [floor(), block] }).hold(1, 0))).toEqual([reason, 'wall']);
});

test.each(['Swimming', 'Flying', 'Floating'])(
  'a character in the mode %s tells floor, wall and ceiling apart',
  (mode) => {
    const reasonsTowards = (x, y) => {
      const scene = createScene({
        meshes: [box([-2, 0, -2], [2, 4, 2])],
        position: [0, 1, 0],
        profile: { buoyancy: 1 },
      }).hold(x, 0);
      if (mode === 'Swimming') addVolume(scene.world, addEntity(scene.world), { box: [20, 20, 20], water: true });
      setMode(scene.world, scene.eid, Mode[mode]);
      scene.Input.y[scene.eid] = y;
      return reasonsOver(90, scene);
    };
    expect([reasonsTowards(0, -1), reasonsTowards(1, 0), reasonsTowards(0, 1)]).toEqual([
      ['floor'],
      ['wall'],
      ['ceiling'],
    ]);
  },
);
