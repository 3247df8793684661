import { expect } from 'vitest';
import { setGravity } from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { GRAVITY, RADIUS, SKIN } from '../../support/scene.js';
import { box } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

testOver(
  'a walker goes round a small planet on the ground, at its speed',
  { radius: [2, 10, 60], hz: [30, 60] },
  ({ radius, hz }) => {
    const stage = createStage({ hz, floor: false });
    stage.collider({ sphere: radius });
    const hero = stage.spawn([0, radius + SKIN, 0]);
    let air = 0;
    const aim = () => {
      const up = hero.position.map((v) => v / Math.hypot(...hero.position));
      setGravity(
        stage.world,
        hero.eid,
        up.map((v) => -GRAVITY * v),
      );
      air += 1 - hero.hold(up[1], -up[0]).grounded;
    };
    stage.run(1, aim);
    expect(stage.pathLength(hero, 8, aim) / 8, 'speed').toBeNear(5, 0.2 + 5 / radius);
    expect(air, 'ticks in the air').toBe(0);
  },
);

testOver(
  'when gravity turns in a corridor with room to turn, the character ends against the surface that is now below it',
  { width: [1.85, 2.3, 4], to: ['ceiling', 'wall'] },
  ({ width, to }) => {
    const stage = createStage({ floor: false });
    stage.collider({ mesh: box([-width / 2, 0, -9], [width / 2, 2.2, 9]) });
    const hero = stage.spawn([0, SKIN, 0]);
    stage.run(0.2);
    setGravity(stage.world, hero.eid, to === 'wall' ? [GRAVITY, 0, 0] : [0, GRAVITY, 0]);
    stage.run(3);
    if (to === 'wall') expect(hero.x, 'x').toBeGreaterThanOrEqual(width / 2 - RADIUS - 0.02);
    else expect(hero.y, 'y').toBeNear(2.2 - SKIN, 0.01);
  },
);
