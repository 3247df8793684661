import { expect } from 'vitest';
import { testOver } from '../../support/grid.js';
import { sheets } from '../../support/layout.js';
import { SKIN } from '../../support/scene.js';
import { createStage } from '../../support/stage.js';

testOver(
  'a character put in a gap too low for it does not sink into the floor',
  { roof: [1, 1.4, 1.7], y: [SKIN, 0.1], mesh: [false, true] },
  ({ roof, y, mesh }) => {
    const stage = createStage({ floor: !mesh });
    if (mesh) stage.collider({ mesh: sheets([-9, 9, -9, 9, 0]) });
    stage.box([-9, roof, -9], [9, 6, 9]);
    const hero = stage.spawn([0, y, 0]);
    expect(
      stage.peak(3, () => -hero.y),
      'depth in the floor',
    ).toBeLessThanOrEqual(0.05);
  },
);

testOver(
  'a character that starts in the narrow gap between two low crates, open to the sky, is lifted out and can walk away',
  { top: [0.6, 1], gap: [0.3, 0.5] },
  ({ top, gap }) => {
    const stage = createStage();
    for (const z of [-1 - gap / 2, gap / 2]) stage.box([-3, 0, z], [3, top, z + 1]);
    const hero = stage.spawn([0, SKIN, 0.01]);
    stage.run(0.2);
    hero.hold(0, 0, 1);
    stage.run(2);
    expect(hero.z, 'z').toBeGreaterThanOrEqual(2);
  },
);
