// Plays the playground's level without drawing it, which software WebGL would take minutes over.
import { expect, onTestFinished, test } from 'vitest';
import { createCamera } from '../../examples/playground/src/camera.js';
import { createGame } from '../../examples/playground/src/game.js';
import { generateLevel } from '../../examples/playground/src/level.js';
import { settings } from '../../examples/playground/src/settings.js';

const level = generateLevel();
const IDLE = { right: 0, ahead: 0, jump: 0, jumpHeld: 0, crouch: 0, run: 0 };

/** Starts the player at a place, and holds some input for a while. */
function play(start, input, seconds, tuning) {
  const game = createGame(level, { ...settings, count: 0, player: { ...settings.player, ...tuning } }, start);
  onTestFinished(game.dispose);
  const modes = new Set();
  const reasons = new Set();
  for (let frame = 0; frame < 60 * seconds; frame++) {
    game.update(1 / 60, { ...IDLE, ...input }, 0);
    modes.add(game.player.modeName());
    for (const text of game.explain()) reasons.add(text);
  }
  return { ...game, modes, reasons: [...reasons].join(' '), end: game.player.position };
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

test('the player climbs down the ladder from the tower', () => {
  const { modes, end } = play([8, 8.01, 15.5], { ahead: -1 }, 3);
  expect([modes.has('Climbing'), end.y]).toEqual([true, expect.closeTo(3, 1)]);
});

test.each([1, 5])('at a maxSpeed of %s, crouching is half as fast as walking, and running 1.7 times', (maxSpeed) => {
  const speedWith = (input) => {
    const { world, player } = play([0, 0, -25], { ahead: 1, ...input }, 1, { maxSpeed });
    return world.characters.Velocity.z[player.eid] / maxSpeed;
  };
  expect([{ crouch: 1 }, {}, { run: 1 }].map(speedWith)).toEqual([0.5, 1, 1.7].map((share) => expect.closeTo(share)));
});

test('a player who stands still is told nothing', () => {
  expect(play(undefined, {}, 1).reasons).toBe('');
});

test('a crate is not called a slope, nor the bed of the pool a wall', () => {
  expect(play([-6, 0.01, -9], { ahead: 1 }, 2).reasons).toMatch(
    /^What is in the way is higher than [^.]*\. A wall blocked it\.$/,
  );
  expect(play([7.5, 0, 0], { ahead: 1 }, 2).reasons).toContain('steeper than maxSlopeDegrees');
  expect(play([-12, -1.5, -9], { crouch: 1 }, 3).reasons).toBe('The floor blocked it.');
});

test('the camera stops short of a wall behind the player', () => {
  // The terrace's back wall is at z = 22, and the camera is a sphere of 0.3 m.
  const { world, player } = play([0, 0, 24], {}, 0.1);
  const camera = createCamera();
  camera.follow(world, player.eid, 1 / 60);
  expect(camera.object.position.z).toBeCloseTo(22.3, 2);
});
