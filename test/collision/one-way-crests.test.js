import { expect, test } from 'vitest';
import { testOver } from '../support/grid.js';
import { rotationAbout } from '../support/layout.js';
import { plankBetween, ribbon } from '../support/one-way.js';
import { RADIUS, SKIN } from '../support/scene.js';
import { cos, sin, tan, times } from '../support/shapes.js';
import { createStage } from '../support/stage.js';

const oneWay = true;
const roof = (left, right) => [
  [-10, -10 * tan(left)],
  [0, 0],
  [10, -10 * tan(right)],
];

/** A fan of triangles from the origin down to a ring. */
function cone(degrees, sides) {
  const rim = (i) => [10 * cos((360 * i) / sides), -10 * tan(degrees), 10 * sin((360 * i) / sides)];
  return { positions: times(sides, (i) => [0, 0, 0, ...rim(i + 1), ...rim(i)]).flat() };
}

const planks = (degrees, options) =>
  times(2, (i) => ({ ...plankBetween(...roof(degrees, degrees).slice(i)), ...options }));

/** The colliders of crests whose highest point is the origin. */
const CRESTS = {
  mesh: (degrees) => [{ mesh: ribbon(roof(degrees, degrees)) }],
  kinematic: (degrees) => [{ mesh: ribbon(roof(degrees, degrees)), kinematic: true }],
  boxes: planks,
  landing: (degrees) => [{ mesh: ribbon(roof(degrees, 0)) }],
  lopsided: (degrees) => [{ mesh: ribbon(roof(10, degrees)) }],
  pyramid: (degrees) => [{ mesh: cone(degrees - 10, 4) }],
  cone: (degrees) => [{ mesh: cone(degrees, 16) }],
  cube: (degrees) => [
    {
      box: [20, 20, 20],
      position: [10 * (sin(degrees) - cos(degrees)), -10 * (sin(degrees) + cos(degrees)), 0],
      rotation: rotationAbout('z', degrees),
    },
  ],
};
const shape = Object.keys(CRESTS);

function stageWith(colliders, options) {
  const stage = createStage({ floor: false, ...options });
  for (const collider of colliders) stage.collider({ oneWay, ...collider });
  return stage;
}

testOver(
  'a walker crosses a one-way crest without leaving the ground',
  { shape: shape.filter((name) => name !== 'cube'), degrees: [25, 35, 44], pace: [0.1, 0.3, -1], hz: [30, 144] },
  ({ shape, degrees, pace, hz }) => {
    const stage = stageWith(CRESTS[shape](degrees), { hz });
    const way = Math.sign(pace);
    const hero = stage.spawn([-way, 0.2, 0]);
    stage.run(1);
    hero.hold(pace);
    stage.run(6, () => way * hero.x > 1);
    expect([way * hero.x > 1, hero.grounded, hero.events('Landed').length]).toEqual([true, true, 1]);
  },
);

testOver(
  'a faller comes to rest on a one-way crest',
  { shape, degrees: [35, 44], x: [-0.05, 0], reference: [false, true] },
  ({ shape, degrees, x, reference }) => {
    const stage = stageWith(CRESTS[shape](degrees), { reference });
    const hero = stage.spawn([x, 2, 0]);
    stage.run(2);
    expect(hero.y).toBeNear(Math.sqrt((RADIUS + SKIN) ** 2 - x * x) - RADIUS, 1e-3);
  },
);

testOver('a faller does not pass through the ridge of a steep one-way roof', { x: [0.02, 0.1] }, ({ x }) => {
  const stage = stageWith(CRESTS.mesh(55));
  const hero = stage.spawn([x, 2, 0]);
  expect(stage.peak(1.5, () => -Math.abs(hero.x) * tan(55) - hero.y)).toBeLessThan(0);
});

testOver(
  'a jump from below ends on a one-way crest only if the feet get there',
  { shape: ['mesh', 'boxes', 'cone'], apex: [-0.08, 0.3] },
  ({ shape, apex }) => {
    const stage = stageWith(CRESTS[shape](40));
    stage.box([-1, -3, -1], [1, -2, 1]);
    const hero = stage.spawn([0, SKIN - 2, 0], { jumpSpeed: Math.sqrt(2 * 9.81 * (2 + apex)) });
    stage.tick();
    hero.jump();
    stage.run(2);
    expect(hero.y).toBeNear((apex > 0 ? 0 : -2) + SKIN, 1e-3);
  },
);

testOver('a walker drops through a one-way crest', { shape, x: [-0.15, 0, 0.1] }, ({ shape, x }) => {
  const stage = stageWith(CRESTS[shape](40));
  const hero = stage.spawn([x, 0.1, 0]);
  stage.run(0.5);
  expect(hero.grounded).toBe(true);
  stage.Input.drop[hero.eid] = 1;
  stage.run(1);
  expect(hero.y).toBeLessThan(-4);
});

testOver(
  'a seam of a one-way slope is no crest to a foot that is passing through',
  { boxes: [false, true], x: [0, 0.05, 0.15], reference: [false, true] },
  ({ boxes, x, reference }) => {
    const outline = roof(40, -40);
    const halves = times(2, (i) => plankBetween(...outline.slice(i)));
    const stage = stageWith(boxes ? halves : [{ mesh: ribbon(outline) }], { reference });
    // The foot is clear of the seam, and a fifth of its radius into the face above the seam.
    const hero = stage.spawn([x, x * tan(40) + (0.8 * RADIUS) / cos(40) - RADIUS, 0]);
    stage.run(1);
    expect([hero.x, hero.events('Landed')]).toEqual([x, []]);
  },
);

test('a ridge holds a walker who passes through a one-way crate', () => {
  const stage = stageWith([...CRESTS.mesh(40), { box: [1, 2, 1] }]);
  const hero = stage.spawn([0, SKIN, -2]).hold(0, 0, 0.4);
  stage.run(2);
  expect(hero.z).toBeGreaterThan(1);
  expect(hero.y).toBeNear(SKIN, 1e-3);
});
