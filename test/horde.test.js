// Plays the horde example's rules, with no page.
import { query } from 'bitecs';
import { teleport } from 'bitecs-character';
import { expect, test } from 'vitest';
import { addEnemy, KINDS } from '../examples/horde/src/rules/enemies.ts';
import { advance, createGame } from '../examples/horde/src/rules/game.ts';
import { DASH, MAX_HEALTH } from '../examples/horde/src/rules/hero.ts';
import { DOOR, HALF_FIELD, LIFT, PLATE, START, TERRACE_HEIGHT } from '../examples/horde/src/rules/level.ts';
import { WAVES } from '../examples/horde/src/rules/waves.ts';
import { BLAST } from '../examples/horde/src/rules/weapons.ts';

const [SMALL, MEDIUM, LARGE] = KINDS.keys();
const IDLE = { x: 0, z: 0, aim: null, jump: false, dash: false, shoot: false, blast: false };

const placeOf = ({ world }, eid) => ['x', 'y', 'z'].map((axis) => world.characters.Position[axis][eid]);
const enemiesOf = ({ world }) => KINDS.flatMap((kind) => [...query(world, [kind])]);
const step = (game, command) => advance(game, 1 / 60, () => ({ ...IDLE, ...command }));

/** Holds a command for some seconds, and returns where `eid` was after each tick. */
function play(game, seconds, command, eid = game.hero.eid) {
  return Array.from({ length: Math.round(60 * seconds) }, () => {
    step(game, command);
    return placeOf(game, eid);
  });
}

/** A game whose last wave has been sent, so that it has only the enemies given, as `[kind, x, z]`. */
async function createScene(...enemies) {
  const game = await createGame({ wave: WAVES.length });
  game.waves.waiting = 0;
  return [game, ...enemies.map(([kind, x, z]) => addEnemy(game, kind, [x, 0.01, z]))];
}

function stun({ world }, ...eids) {
  for (const eid of eids) world.characters.MovementMode.speedScale[eid] = 0;
}

/** Up the lift, down the stairs, over the plate, and then round and round the field. */
function* tour(game) {
  const hero = () => placeOf(game, game.hero.eid);
  function* runTo(x, z, command) {
    for (let left = Infinity; left > 0.5; ) {
      left = Math.hypot(x - hero()[0], z - hero()[2]);
      yield { x: (x - hero()[0]) / left, z: (z - hero()[2]) / left, ...command };
    }
  }
  yield* runTo(19, 15);
  yield* runTo(19, -2);
  while (game.time < 5.5) yield {};
  yield* runTo(LIFT.position[0], LIFT.position[2]);
  while (hero()[1] < TERRACE_HEIGHT) yield {};
  yield* runTo(11.5, -2);
  yield* runTo(11.5, -10);
  yield* runTo(0, -10);
  yield* runTo(0, 2);
  yield* runTo(PLATE.position[0], PLATE.position[2]);
  while (game.machines.isShut) yield* runTo(0, 4);
  yield* runTo(0, 19);
  for (;;)
    for (const [x, z] of [
      [29, 18],
      [29, -37],
      [-29, -37],
      [-29, 18],
    ])
      yield* runTo(x, z, { dash: true });
}

test('a scripted minute takes the hero by the lift, the stairs and the door, into a later wave', async () => {
  const game = await createGame();
  const { FloorState, Contacts } = game.world.characters;
  const script = tour(game);
  const seen = new Set();
  for (let tick = 0; tick < 3600; tick++) {
    // The script never dodges, so it is kept alive.
    game.hero.health = MAX_HEALTH;
    step(game, { shoot: true, blast: true, ...script.next().value });
    for (const { type, kind = '' } of game.effects) seen.add(type + kind);
    const [, height] = placeOf(game, game.hero.eid);
    if (FloorState.collider[game.hero.eid] === game.machines.lift && height > TERRACE_HEIGHT) seen.add('lift');
    if (game.machines.isShut) seen.add('door');
    if (tick % 60 > 0) continue;
    const strays = enemiesOf(game).filter((eid) => {
      const [x, y, z] = placeOf(game, eid);
      return Contacts.stuck[eid] || !(Math.max(Math.abs(x), Math.abs(z)) < HALF_FIELD && y > 0);
    });
    expect(strays).toEqual([]);
  }
  expect(game.outcome).toBe(null);
  expect(game.time).toBeCloseTo(60, 6);
  expect([...seen].sort()).toEqual(['blast', 'dash', 'death0', 'death1', 'death2', 'door', 'lift', 'shot']);
  expect(game.waves.number).toBeGreaterThan(1);
  expect(game.enemies.slain).toBeGreaterThan(WAVES[0]);
  expect(enemiesOf(game)).toHaveLength(game.enemies.alive);
});

test('a hero who stands still is overrun, and the game stops', async () => {
  const game = await createGame();
  play(game, 25);
  expect(game.outcome).toBe('lost');
  expect(game.time).toBeLessThan(24);
});

test('the gun finds the last enemy, and its death wins the game', async () => {
  const [game] = await createScene([LARGE, 10, START[2]]);
  play(game, 2, { shoot: true });
  expect([game.outcome, game.enemies.slain, game.hero.health]).toEqual(['won', 1, MAX_HEALTH]);
});

test.each([...KINDS.keys()])(
  'an enemy of kind %i comes by the door, or over the terrace if that is shut',
  async (kind) => {
    for (const isShut of [false, true]) {
      const [game, enemy] = await createScene([kind, 0, 20]);
      const [x, , z] = PLATE.position;
      teleport(game.world, game.hero.eid, [isShut ? x : -x, 0.2, z]);
      const way = [];
      while (!game.hero.isHurt && game.time < 40) way.push(...play(game, 0.1, {}, enemy));
      expect(game.hero.isHurt).toBe(true);
      expect(way.some(([, y]) => y > TERRACE_HEIGHT)).toBe(isShut);
      expect(way.some(([x, , z]) => Math.hypot(x, z - DOOR.position[2]) < DOOR.box[0] / 2)).toBe(!isShut);
    }
  },
);

test('a dash goes its whole length through an enemy, unbitten', async () => {
  const [game] = await createScene([LARGE, 3, START[2]]);
  step(game, { x: 1, dash: true });
  const [x] = play(game, DASH.seconds - 1 / 60).at(-1);
  expect(x).toBeCloseTo(DASH.speed * DASH.seconds, 2);
  expect(game.hero.health).toBe(MAX_HEALTH);
});

test('a blast kills the weak, throws the strong, and spares those behind a wall', async () => {
  // The bomb lands at x = 8, z = 13, a metre south of a rampart that is 3 m thick.
  const [game, near, strong, sheltered] = await createScene([MEDIUM, 7, 14], [LARGE, 11, 13], [SMALL, 8, 8.5]);
  stun(game, near, strong, sheltered);
  step(game, { blast: true, aim: [8, 0, 13] });
  play(game, 1.4);
  expect(enemiesOf(game)).toEqual([sheltered, strong]);
  // A speed that fades evenly to nothing covers half the distance.
  expect(placeOf(game, strong)[0]).toBeCloseTo(11 + (BLAST.knockBack.speed * BLAST.knockBack.seconds) / 2, 1);
});

test('the lift crushes an enemy under it', async () => {
  const [game] = await createScene([SMALL, 40, 40]);
  stun(game, ...enemiesOf(game));
  play(game, 3);
  stun(game, addEnemy(game, MEDIUM, [LIFT.position[0], 0.01, LIFT.position[2]]));
  play(game, 3);
  expect([game.enemies.slain, game.enemies.alive]).toEqual([1, 1]);
});
