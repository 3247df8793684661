import { expect } from 'vitest';
import { testOver } from '../../support/grid.js';
import { SKIN } from '../../support/scene.js';
import { sin, times } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

/** The share of a crowd that has got through a door in a wall at x = 0 within some seconds. */
function throughDoor(width, starts, settings, seconds, steer) {
  const stage = createStage();
  for (const way of [1, -1]) stage.collider({ box: [0.3, 3, 100], position: [0, 1.5, way * (50 + width / 2)] });
  const crowd = starts.map(([x, z]) => stage.spawn([x, SKIN, z], settings));
  const through = () => crowd.filter(({ x }) => x > 0.3).length / crowd.length;
  stage.run(seconds, () => crowd.map(steer) && through() === 1);
  return through();
}

const byPath = (actor) => (actor.x < 0.3 ? actor.seek(0.6, 0) : actor.seek(99, actor.z));
const byInput = (actor) => (actor.x > 0 ? actor.hold(1) : actor.head(0.5, 0));

testOver(
  'a crowd gets through a door',
  { width: [0.8, 1.2, 1.43], avoidance: [false, true], maxSpeed: [1.4, 5] },
  ({ width, ...settings }) => {
    const starts = times(20, (i) => [-3 - (i >> 2) + 0.1 * sin(977 * i), (i % 2 ? 1 : -1) * (0.5 + (i & 2) / 2)]);
    expect(throughDoor(width, starts, settings, 60, byPath)).toBe(1);
  },
);

testOver('a crowd that shuffles gets through a door too', { avoidance: [false, true] }, ({ avoidance }) => {
  const starts = times(20, (i) => [-1 - 0.8 * (i % 6), 0.8 * Math.floor(i / 6) - 1.3]);
  expect(throughDoor(1, starts, { avoidance, maxSpeed: 0.6 }, 90, byInput)).toBe(1);
});

testOver(
  'two from mirrored places both get through',
  { width: [0.8, 1.2, 1.4], maxSpeed: [1.4, 5] },
  ({ width, ...settings }) => {
    expect(
      throughDoor(
        width,
        [
          [-3, 1],
          [-3, -1],
        ],
        settings,
        20,
        byPath,
      ),
    ).toBe(1);
  },
);

testOver(
  'a formation gets through',
  { width: [1, 1.2, 2], pushesCharacters: [false, true] },
  ({ width, ...settings }) => {
    const starts = times(20, (i) => [-5.6 + (i % 5) * 0.8, (Math.floor(i / 5) - 2.5) * 0.8]);
    expect(throughDoor(width, starts, settings, 30, byInput)).toBe(1);
  },
);
