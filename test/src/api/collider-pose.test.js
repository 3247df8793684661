import { getColliderPose, updateCharacters } from 'bitecs-character';
import { quat } from 'gl-matrix';
import { expect, test } from 'vitest';
import { rotationAbout } from '../../support/layout.js';
import { createStage } from '../../support/stage.js';

const near = (values) => values.map((value) => expect.closeTo(value, 9));

const TILT = rotationAbout('x', 40);

test.each([0, 90, -6000])('a tilted platform that turns at %i degrees a second is drawn between its ticks', (rate) => {
  const stage = createStage({ floor: false });
  const rotationAt = (time) => quat.multiply([], rotationAbout('y', rate * time), TILT);
  const platform = stage.mover({ box: [2, 1, 2] }, (time) => [[0, 0, 0], rotationAt(time)]);
  for (let frame = 1; frame <= 30; frame++) {
    updateCharacters(stage.world, 1 / 144, stage.beforeTick);
    if (frame < 6) continue;
    // Poses are drawn one tick behind.
    expect(getColliderPose(stage.world, platform).rotation).toEqual(near(rotationAt(frame / 144 - 1 / 60)));
  }
});
