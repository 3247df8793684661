import { expect, test } from 'vitest';
import { addMotionSource, findCharacters, loadState, saveState } from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { SKIN } from '../../support/scene.js';
import { times } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

const DASH = { velocity: [12, 0, 0], seconds: 0.25, horizontal: true, finishSpeed: 0 };
const WIDTH = 0.7 + SKIN;

function dashAtIdler(options, settings) {
  const stage = createStage();
  const [hero, idler] = [stage.spawn([0, SKIN, 0], settings), stage.spawn([1.5, SKIN, 0])];
  stage.run(0.2);
  for (const each of options) addMotionSource(stage.world, hero.eid, { ...DASH, ...each });
  const saved = saveState(stage.world);
  addMotionSource(stage.world, hero.eid, { ...DASH, priority: 9 });
  loadState(stage.world, saved);
  stage.run(0.5);
  return { stage, hero, idler };
}

test.each([
  [[{}], {}],
  [[{ characters: 'block' }], { pushesCharacters: true }],
  [[{ characters: 'pass' }, { priority: 1 }], {}],
])('sources %j stop at a character, with the profile %j', (options, settings) => {
  const { hero, idler } = dashAtIdler(options, settings);
  expect([hero.x, idler.x]).toEqual([expect.closeTo(1.5 - WIDTH, 1), expect.closeTo(1.5, 2)]);
});

test('a source that passes goes its whole way and moves nobody, and then the character collides again', () => {
  const { stage, hero, idler } = dashAtIdler([{ characters: 'pass' }]);
  expect([hero.x, idler.x]).toEqual([expect.closeTo(3, 3), 1.5]);
  hero.hold(-1);
  stage.run(1);
  expect(hero.x).toBeCloseTo(1.5 + WIDTH, 1);
});

testOver('those that a pass leaves in one another come apart', { speed: [0, 6] }, ({ speed }) => {
  const stage = createStage();
  const hero = stage.spawn([0, SKIN, 0]);
  addMotionSource(stage.world, hero.eid, { ...DASH, velocity: [speed, 0, 0], characters: 'pass' });
  const idler = stage.spawn([speed / 4 + 0.1, SKIN, 0]);
  stage.run(1.5);
  expect(idler.x - hero.x).toBeGreaterThan(0.69);
});

testOver('a source that pushes drives a light character ahead of it', { additive: [false, true] }, ({ additive }) => {
  const { hero, idler } = dashAtIdler([{ characters: 'push', additive }], { mass: 7000 });
  expect([hero.x, idler.x]).toEqual([expect.closeTo(3, 1), expect.closeTo(3 + WIDTH, 1)]);
});

testOver(
  'a blast in a packed horde throws its victims',
  { characters: ['push', 'pass'], additive: [false, true] },
  (options) => {
    const stage = createStage();
    const hero = stage.spawn([0, SKIN, 0]);
    const horde = times(200, (i) => {
      const distance = 1 + 0.5 * Math.sqrt(i);
      return stage.spawn([distance * Math.cos(2.4 * i), SKIN, distance * Math.sin(2.4 * i)]);
    });
    const chase = () => horde.forEach((actor) => void actor.head(hero.x, hero.z));
    stage.run(2, chase);
    const near = findCharacters(stage.world, hero.position, 1.5, { ignore: hero.eid });
    const victims = horde.filter(({ eid }) => near.includes(eid));
    const meanDistance = () => victims.reduce((sum, { x, z }) => sum + Math.hypot(x, z), 0) / victims.length;
    const before = meanDistance();
    for (const { eid, x, z } of victims) {
      const velocity = [x, 0, z].map((part) => (12 * part) / Math.hypot(x, z));
      addMotionSource(stage.world, eid, { ...DASH, ...options, velocity });
    }
    stage.run(0.25, chase);
    // The source is 3 m long, less ½at² for a victim who runs back meanwhile. Pushing an equal halves that.
    const expected = (options.additive ? 3 - 0.64 : 3) * (options.characters === 'push' ? 0.5 : 1);
    expect(meanDistance() - before).toBeGreaterThan(0.7 * expected);
    for (const actor of horde) actor.hold(0);
    stage.run(5);
    const crowding = ({ eid, x, z }) => findCharacters(stage.world, [x, 1, z], 0.3, { ignore: eid });
    expect(horde.flatMap(crowding)).toEqual([]);
  },
);

test('a source refuses another way to meet characters', () => {
  expect(() => dashAtIdler([{ characters: 'shove' }])).toThrow(/characters must be one of "block", "push", "pass"/);
});

test('Contacts.wall tells a wall from a character, and is 0 without either', () => {
  const stage = createStage();
  const wall = stage.box([2, 0, -5], [3, 3, 5]);
  const [hero, other] = [stage.spawn([0, SKIN, 0]), stage.spawn([-2, SKIN, 0])];
  const walls = [1, -1, 0].map((x) => {
    hero.hold(x);
    stage.run(1.5);
    return stage.Contacts.wall[hero.eid];
  });
  expect(walls).toEqual([wall, other.eid, 0]);
});
