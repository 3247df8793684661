import { removeEntity } from 'bitecs';
import { expect, test } from 'vitest';
import { moveCollider } from '../../../../src/index.ts';
import { testOver } from '../../../support/grid.js';
import { penetration, rotationAbout } from '../../../support/layout.js';
import { HEIGHT, RADIUS, SKIN } from '../../../support/scene.js';
import { box, cos, sin } from '../../../support/shapes.js';
import { createStage } from '../../../support/stage.js';

testOver(
  'a press reports the crush, and does not put the character on its top or under the floor',
  { thick: [0.2, 1, 3], speed: [0.5, 6], gap: [1, 0.3] },
  ({ thick, speed, gap }) => {
    const stage = createStage();
    stage.movingBox([-3, 2, -3], [3, 2 + thick, 3], (t) => [0, -Math.min(speed * t, 2 - gap), 0]);
    const hero = stage.spawn([0, SKIN, 0]);
    expect(
      stage.peak(5, () => Math.abs(hero.y - SKIN)),
      'change of height',
    ).toBeLessThanOrEqual(0.1);
    expect(hero.events('Crushed').length, 'crushes').toBeGreaterThanOrEqual(1);
  },
);

testOver(
  'a tilted press crushes a character where it stands, however slowly it comes down',
  { degrees: [3, 15, 40], speed: [0.05, 1], mesh: [false, true] },
  ({ degrees, speed, mesh }) => {
    const stage = createStage();
    const shape = mesh ? { mesh: box([-3, -0.1, -3], [3, 0.1, 3]) } : { box: [6, 0.2, 6] };
    // The height of the press's centre at which its underside touches the sphere at the top of the capsule.
    const touching = SKIN + HEIGHT - RADIUS + (RADIUS + 0.1) / cos(degrees);
    stage.mover(shape, (t) => [[0, touching + 0.05 - Math.min(speed * t, 0.15), 0], rotationAbout('z', degrees)]);
    const hero = stage.spawn([0, SKIN, 0]);
    stage.run(0.04 / speed);
    expect(hero.events('Crushed')).toEqual([]);
    stage.run(4);
    expect([hero.x, stage.Contacts.crushed[hero.eid]]).toEqual([expect.closeTo(0, 2), 1]);
  },
);

testOver(
  'a lift that rises to a ceiling reports the crush, and its rider does not drop through it',
  { thick: [0.1, 0.4, 2], gap: [1.6, 1.2, 0.6] },
  ({ thick, gap }) => {
    const stage = createStage({ floor: false });
    const top = (t) => Math.min(t, 3 - gap) - Math.max(t - 4, 0);
    stage.box([-5, 3, -5], [5, 4, 5]);
    stage.movingBox([-3, -thick, -3], [3, 0, 3], (t) => [0, top(t), 0]);
    const hero = stage.spawn([0, SKIN, 0]);
    stage.run(7);
    expect(hero.events('Crushed').length, 'crushes').toBeGreaterThanOrEqual(1);
    expect(hero.y - top(stage.time), 'height over the lift once it is back down').toBeNear(SKIN, 0.02);
  },
);

testOver(
  'a turning arm pushes a character ahead of it or off its tip, and never passes through',
  { rate: [30, 180, 720], y: [0.6, 1.2, 1.6], hz: [30, 60], x: [1, 3] },
  ({ rate, y, hz, x }) => {
    const stage = createStage({ hz });
    stage.mover({ box: [10, 0.15, 0.15] }, (t) => [[0, y, 0], rotationAbout('y', rate * t)]);
    const hero = stage.spawn([x, SKIN, -1]);
    const behind = () =>
      Math.hypot(hero.x, hero.z) < 4.9 ? hero.x * sin(rate * stage.time) + hero.z * cos(rate * stage.time) : -1;
    let worst = -1;
    stage.run(4, () => {
      worst = Math.max(worst, behind());
      return Math.hypot(hero.x, hero.z) > 4.9;
    });
    expect(worst, 'distance behind the arm').toBeLessThanOrEqual(-0.3);
    expect(hero.events('Crushed').length, 'crushes').toBe(0);
  },
);

testOver(
  'a wall scrapes a rider off a platform that slides under it, without a crush',
  { speed: [0.7, 3, 11], moving: [false, true] },
  ({ speed, moving }) => {
    const stage = createStage();
    stage.movingBox([-2, 0.5, -2], [2, 1, 2], (t) => [speed * t, 0, 0]);
    stage.movingBox([3, 1.02, -5], [3.2, 4, 5], (t) => [moving ? -0.1 * t : 0, 0, 0]);
    const hero = stage.spawn([0, 1.01, 0]);
    expect(
      stage.peak(9, () => (hero.y > 0.5 ? hero.x : 0)),
      'x',
    ).toBeLessThanOrEqual(3 - RADIUS);
    expect(hero.y, 'y').toBeNear(SKIN, 0.01);
    expect(hero.events('Crushed').length, 'crushes').toBe(0);
  },
);

testOver(
  'a press that comes down on the side of a head pushes the character aside, without a crush',
  { off: [0.1, 0.2, 0.3], speed: [0.5, 3] },
  ({ off, speed }) => {
    const stage = createStage();
    stage.movingBox([-3, 2, -3], [0, 4, 3], (t) => [0, -Math.min(speed * t, 2), 0]);
    const hero = stage.spawn([off, SKIN, 0]);
    stage.run(5);
    expect(hero.x, 'x').toBeNear(RADIUS + SKIN, 0.1);
    expect(hero.events('Crushed').length, 'crushes').toBe(0);
  },
);

testOver(
  'a thin wall that crushes a character leaves it on its own side',
  { speed: [0.5, 20], input: [0, -1], mesh: [false, true] },
  ({ speed, input, mesh }) => {
    const stage = createStage();
    stage.box([1, 0, -9], [2, 5, 9]);
    const shape = mesh ? { mesh: box([-0.01, -2, -9], [0.01, 2, 9]) } : { box: [0.02, 4, 18] };
    stage.mover(shape, (time) => [[Math.min(speed * time - 1, 0.9) - Math.max(time - 5, 0), 2, 0]]);
    const hero = stage.spawn([0, SKIN, 0]).hold(input);
    stage.run(5);
    expect([hero.x, hero.y]).toEqual([expect.closeTo(1 - RADIUS - SKIN, 2), expect.closeTo(SKIN, 2)]);
    expect(stage.Contacts.crushed[hero.eid]).toBe(1);
    stage.run(2);
    expect(hero.x).toBeGreaterThan(-1.1 + RADIUS);
    expect(stage.Contacts.crushed[hero.eid]).toBe(0);
  },
);

testOver('a crushed character gets free', { how: ['walks', 'crouches', 'press is removed'] }, ({ how }) => {
  const stage = createStage();
  const press = stage.collider({ box: [8, 0.1, 8], position: [0, 2, 0], kinematic: true });
  const hero = stage.spawn([0, SKIN, 0]);
  stage.tick();
  moveCollider(stage.world, press, [0, 1.3, 0]);
  stage.run(0.2);
  expect(stage.Contacts.crushed[hero.eid]).toBe(1);
  if (how === 'press is removed') removeEntity(stage.world, press);
  else if (how === 'walks') hero.hold(1);
  else hero.crouch();
  expect(stage.peak(2, () => hero.y)).toBeNear(SKIN, 1e-3);
  expect(stage.Contacts.crushed[hero.eid]).toBe(0);
});

test('a walker that a sloping press holds down does not walk on into it', () => {
  const stage = createStage();
  // The underside falls along +X, and is a skin above the head at x = 0.
  const [up, clear] = [[sin(20), cos(20)], RADIUS + SKIN + 0.5];
  const centre = (time) => [up[0] * clear, SKIN + HEIGHT - RADIUS + up[1] * clear - 0.01 * time, 0];
  stage.mover({ box: [9, 1, 9] }, (time) => [centre(time), rotationAbout('z', -20)]);
  const hero = stage.spawn([-3, SKIN, 0]).hold(1);
  expect(stage.peak(1.5, () => hero.x)).toBeLessThan(SKIN);
});

testOver(
  'a character that a ram has squeezed into its skin regains the skin',
  { speed: [0.05, 0.2, 0.4] },
  ({ speed }) => {
    const stage = createStage();
    stage.box([-9, 0, -9], [-RADIUS, 3, 9]);
    stage.movingBox([RADIUS, 0, -9], [9, 3, 9], (time) => [speed * time, 0, 0]);
    const hero = stage.spawn([0, SKIN, 0]);
    stage.run(1);
    expect(hero.x).toBeNear(SKIN, SKIN / 4);
  },
);

test('a walker that a sloping press holds down stops a pusher', () => {
  const stage = createStage();
  // A press this thin ends up across the capsule's axis, where no sweep meets it.
  const [up, clear] = [[sin(12), cos(12)], RADIUS + SKIN + 0.05];
  const centre = (time) => [up[0] * clear, SKIN + HEIGHT - RADIUS + up[1] * clear - Math.min(4 * time, 1.4), 0];
  stage.mover({ box: [9, 0.1, 9], layers: 2 }, (time) => [centre(time), rotationAbout('z', -12)]);
  stage.box([-9, 0, -9], [-RADIUS - SKIN, 1, 9], { layers: 2 });
  const victim = stage.spawn([0, SKIN, 0]);
  stage.run(0.5);
  const pusher = stage
    .spawn([-2, SKIN, 0], { height: 1, pushesCharacters: true, mass: 7000, collisionMask: 1 })
    .hold(1);
  expect(stage.Contacts.crushed[victim.eid]).toBe(1);
  expect(stage.peak(1, () => penetration(victim, pusher))).toBeLessThan(0.04);
});
