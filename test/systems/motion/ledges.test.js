import { expect, test } from 'vitest';
import { Mode, teleport } from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { RADIUS, SKIN } from '../../support/scene.js';
import { tan, times } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

test('walkers that may not leave ledges press towards one, lose nobody, and all walk back', () => {
  const stage = createStage({ floor: false });
  stage.box([-40, -1, -20], [0, 0, 20]);
  const crowd = times(100, (i) =>
    stage.spawn([-1 - Math.floor(i / 10), SKIN, (i % 10) - 4.5], { walkOffLedges: false }),
  );
  stage.run(6, () => {
    for (const walker of crowd) walker.head(1, 0);
  });
  for (const walker of crowd) walker.hold(-1);
  stage.run(2);
  expect(crowd.filter(({ grounded, x }) => !grounded || x > -1).map(({ position }) => position)).toEqual([]);
});

test('a walker that may not leave ledges does not go over one to rest against a neighbour', () => {
  const stage = createStage({ hz: 30, floor: false });
  stage.box([-9, -3, -9], [0, 0, 9]);
  // Between the rim and this one's head, a capsule would wedge.
  const neighbour = stage.spawn([3 * RADIUS + SKIN, -1.5, 0], { mode: Mode.None });
  const walker = stage.spawn([0.1, SKIN, 0], { walkOffLedges: false, acceleration: 1000, maxSpeed: 10 });
  stage.run(0.3);
  walker.hold(1);
  stage.run(0.5);
  teleport(stage.world, neighbour.eid, [9, 0, 0]);
  stage.run(1);
  expect(walker.grounded).toBe(true);
  expect(walker.x).toBeLessThan(RADIUS);
});

testOver(
  'a walker that may not leave ledges goes down a steep side only if that is a step',
  { degrees: [50, 80], drop: [0.4, 3] },
  ({ degrees, drop }) => {
    const stage = createStage({ floor: false });
    const foot = drop / tan(degrees);
    const positions = [-9, 0, -9, -9, 0, 9, 0, 0, 9, 0, 0, -9, foot, -drop, 9, foot, -drop, -9];
    stage.collider({ mesh: { positions, indices: [0, 1, 2, 0, 2, 3, 3, 2, 4, 3, 4, 5] } });
    stage.box([-9, -drop - 1, -9], [19, -drop, 9]);
    const walker = stage.spawn([-0.3, SKIN, 0], { walkOffLedges: false, maxSpeed: 1 }).hold(1);
    stage.run(3);
    // A foot that still rests on the rim has its centre above that rim.
    if (drop > 1) expect(walker.y).toBeGreaterThan(-RADIUS);
    else expect(walker.y).toBeNear(SKIN - drop, 1e-3);
  },
);
