// Plays the playground's level without drawing it, which software WebGL would take minutes over.
import { expect, onTestFinished, test } from 'vitest';
import { createCamera } from '../../examples/playground/src/camera.js';
import { createGame } from '../../examples/playground/src/game.js';
import { generateLevel } from '../../examples/playground/src/level.js';
import { settings } from '../../examples/playground/src/settings.js';

const level = generateLevel();
const IDLE = { right: 0, ahead: 0, jump: 0, jumpHeld: 0, crouch: 0, run: 0 };

/** Starts the player at a place, and holds some input for a while. */
function play(start, input, seconds) {
  const game = createGame(level, { ...settings, count: 0 }, start);
  onTestFinished(game.dispose);
  const modes = new Set();
  for (let frame = 0; frame < 60 * seconds; frame++) {
    game.update(1 / 60, { ...IDLE, ...input }, 0);
    modes.add(game.player.modeName());
  }
  return { ...game, modes, end: game.player.position };
}

test.each([
  ['the gentle slope', [14, 0, -4], { ahead: 1 }, 3, 3],
  ['the middle slope', [11, 0, -4], { ahead: 1 }, 3, 3],
  ['the steep slope', [7.5, 0, 0], { ahead: 1 }, 3, 0],
  ['the lower lift', [-10, 0.1, 4.45], {}, 4, 3],
  ['the upper lift', [-8, 3.1, 12.45], {}, 5, 8],
  ['the ladder', [8, 3, 12], { ahead: 1 }, 3.2, 8],
])('%s leads to its height', (_, start, input, seconds, height) => {
  expect(play(start, input, seconds).end.y).toBeCloseTo(height, 1);
});

test('the player swims across the pool, and climbs out', () => {
  const { modes, end } = play([-12, 0, -14], { ahead: 1 }, 6.5);
  expect(modes).toContain('Swimming');
  expect(end.z).toBeGreaterThan(0);
});

test('the player pushes a crate', () => {
  const { object } = play([-4, 0, -6], { ahead: 1 }, 2);
  const crates = object.children[1].children;
  expect(crates[level.crates.findIndex(([x]) => x === -4)].position.z).toBeGreaterThan(-3);
});

test('the camera stops short of a wall behind the player', () => {
  // The terrace's back wall is at z = 22, and the camera is a sphere of 0.3 m.
  const { world, player } = play([0, 0, 24], {}, 0.1);
  const camera = createCamera();
  camera.follow(world, player.eid, 1 / 60);
  expect(camera.object.position.z).toBeCloseTo(22.3, 2);
});
