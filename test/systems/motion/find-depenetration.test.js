import { expect } from 'vitest';
import { testOver } from '../../support/grid.js';
import { RADIUS, SKIN } from '../../support/scene.js';
import { createStage } from '../../support/stage.js';

testOver(
  'one who is spawned in a crate against a wall leaves by an open side',
  { size: [1, 1.5, 2], x: [0.1, 0.3] },
  ({ size, x }) => {
    const stage = createStage();
    const half = size / 2;
    stage.box([half, 0, -9], [half + 0.3, 9, 9]);
    stage.box([-half, 0, -half], [half, size, half]);
    const hero = stage.spawn([x, SKIN, 0]);
    stage.run(1);
    expect(hero.events('Stuck')).toEqual([]);
    expect(hero.x).toBeLessThanOrEqual(half - RADIUS);
    expect(Math.max(-hero.x - half - RADIUS, Math.abs(hero.z) - half - RADIUS, hero.y - size)).toBeNear(SKIN, 1e-3);
  },
);
