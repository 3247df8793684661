import { expect, test } from 'vitest';
import { SKIN } from '../../support/scene.js';
import { times } from '../../support/shapes.js';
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
