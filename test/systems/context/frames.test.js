// A character under tilted gravity is turned into its own frame and back in every tick, which must lose no bit.
import { expect } from 'vitest';
import { addSystem, loadState, saveState, setGravity } from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { createStage } from '../../support/stage.js';

const GRAVITIES = [
  [0, -9.81, 0],
  [1, -9, 2],
  [-2, -7, 0.5],
];

testOver('a character at rest has the same next tick after a load', { gravity: GRAVITIES }, ({ gravity }) => {
  const stage = createStage();
  setGravity(stage.world, stage.spawn([1.3, 0.5, 2.1]).eid, gravity);
  stage.run(3);
  const saved = saveState(stage.world);
  stage.tick();
  const asleep = saveState(stage.world);
  loadState(stage.world, saved);
  stage.tick();
  expect(saveState(stage.world)).toEqual(asleep);
});

const PLACES = ['input', 'velocity', 'sweep-and-slide', 'floor', 'rotation'].flatMap((name) => [
  { before: name },
  { after: name },
]);

testOver(
  'a system that writes nothing changes no bit',
  { gravity: GRAVITIES.slice(0, 2), place: PLACES },
  ({ gravity, place }) => {
    const [alone, watched] = [false, true].map((watches) => {
      const stage = createStage();
      const walker = stage.spawn([1.3, 0.5, 2.1]).hold(1, 0, 0.3);
      setGravity(stage.world, walker.eid, gravity);
      if (watches) addSystem(stage.world, { name: 'watch', query: [stage.Position], ...place, run() {} });
      stage.run(0.7);
      walker.jump();
      stage.run(1.5);
      return saveState(stage.world);
    });
    expect(watched).toEqual(alone);
  },
);
