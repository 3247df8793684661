import { expect } from 'vitest';
import { testOver } from '../../../support/grid.js';
import { distance } from '../../../support/layout.js';
import { createRapierStage } from '../../../support/rapier-stage.js';
import { SKIN } from '../../../support/scene.js';
import { createStage } from '../../../support/stage.js';

testOver(
  'a light crate that falls squarely on a head comes to lie on the head',
  { size: [0.4, 1], y: [4, 8], hz: [30, 60] },
  ({ size, y, hz }) => {
    const stage = createRapierStage({ hz });
    const crate = stage.body([size, size, size], [0, y, 0], 1);
    const hero = stage.spawn([0, SKIN, 0]);
    stage.run(4);
    expect(hero.events('Crushed').length, 'crushes').toBe(0);
    expect(crate.translation().y, "the crate's y").toBeNear(1.8 + size / 2, 0.1);
  },
);

testOver(
  'a small, fast crate that strikes a head with its edge neither passes through nor lifts the character',
  { size: [0.2, 0.4], y: [8, 12], hz: [20, 30, 60] },
  ({ size, y, hz }) => {
    const stage = createRapierStage({ hz });
    stage.body([size, size, size], [0.1, y, 0], 1);
    const hero = stage.spawn([0, SKIN, 0]);
    expect(stage.peak(4, () => distance(hero.position, [0, SKIN, 0]))).toBeLessThan(0.05);
  },
);

testOver(
  'only a body that is heavier than a character crushes it',
  { mass: [69, 71], from: ['above', 'below'] },
  ({ mass, from }) => {
    const stage = createStage();
    const travel = (time) => Math.min(time, 0.5);
    if (from === 'above') {
      stage.mover({ box: [9, 1, 9], mass }, (time) => [[0, 2.5 - travel(time), 0]]);
    } else {
      stage.box([-9, 2, -9], [9, 3, 9]);
      stage.mover({ box: [9, 1, 9], mass }, (time) => [[0, travel(time) - 0.45, 0]]);
    }
    const hero = stage.spawn([0, 0.05 + SKIN, 0]);
    stage.run(1);
    expect(hero.events('Crushed').length > 0).toBe(mass > 70);
  },
);
