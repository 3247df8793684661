import { expect } from 'vitest';
import { testOver } from '../../../support/grid.js';
import { rotationAbout } from '../../../support/layout.js';
import { createStage } from '../../../support/stage.js';

testOver(
  'a plough keeps a walker on the ground on the way downhill',
  { slope: [-10, -20], face: [50, 60], input: [0, -1] },
  ({ slope, face, input }) => {
    const stage = createStage({ floor: false });
    stage.slope(slope);
    const hero = stage.spawn([0, 0.1, 0]);
    stage.run(0.5);
    stage.mover({ box: [0.3, 60, 10] }, (time) => [[2 * time - 2, 0, 0], rotationAbout('z', 90 - face)]);
    hero.hold(input);
    expect(stage.peak(4, () => Number(!hero.grounded))).toBe(0);
    expect(hero.x).toBeGreaterThan(2 * stage.time - 2);
  },
);
