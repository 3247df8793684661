import { expect } from 'vitest';
import { loadState, Mode, saveState, setNavMesh } from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { distance, sheets } from '../../support/layout.js';
import { RADIUS, SKIN } from '../../support/scene.js';
import { cos, sin, times } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

testOver(
  'avoiders who swap places head-on all arrive',
  {
    group: [
      [2, 0.35],
      [4, 0.35],
      [12, 0.35],
      [32, 0.35],
      [2, 0.9],
      [4, 0.9],
      [12, 0.9],
      [2, 1.4],
      [4, 1.4],
      [12, 1.4],
    ],
    maxSpeed: [1.2, 5],
  },
  ({ group: [count, radius], ...settings }) => {
    const stage = createStage();
    const place = (i, way) => [way * 12 * cos((360 * i) / count), SKIN, way * 12 * sin((360 * i) / count)];
    const crowd = times(count, (i) => stage.spawn(place(i, 1), { ...settings, radius, height: 3, avoidance: true }));
    const away = () =>
      crowd.filter((actor, i) => distance(actor.seek(place(i, -1)[0], place(i, -1)[2]).position, place(i, -1)) > 0.1)
        .length;
    stage.run((3 * 24) / settings.maxSpeed, () => away() === 0);
    expect(away()).toBe(0);
  },
);

testOver(
  'an avoider passes an idler by the open side',
  { side: [1, -1], gap: [0.4, 0.7, 1], maxSpeed: [1.4, 5], border: ['wall', 'navmesh'] },
  ({ side, gap, maxSpeed, border }) => {
    const stage = createStage();
    if (border === 'wall') stage.collider({ box: [40, 3, 1], position: [0, 1.5, -side / 2] });
    else setNavMesh(stage.world, sheets([-9, 9, side > 0 ? RADIUS : -9, side > 0 ? 9 : -RADIUS, 0]));
    stage.spawn([0, SKIN, side * gap]);
    const avoider = stage.spawn([-5, SKIN, side * 0.4], {
      avoidance: true,
      maxSpeed,
      mode: border === 'wall' ? undefined : Mode.NavWalking,
    });
    stage.run(20, () => void avoider.seek(5, side * 0.4));
    expect(avoider.x).toBeNear(5, 0.1);
  },
);

testOver(
  'an avoider goes straight to a free place beside an idler',
  { bearing: [180, 135, 90, 0], gap: [0.75, 1.1], maxSpeed: [1.4, 5] },
  ({ bearing, gap, maxSpeed }) => {
    const stage = createStage();
    stage.spawn([0, SKIN, 0]);
    const avoider = stage.spawn([-6, SKIN, 0], { avoidance: true, maxSpeed });
    const goal = [gap * cos(bearing), SKIN, gap * sin(bearing)];
    expect(stage.pathLength(avoider, 10, () => avoider.seek(goal[0], goal[2]))).toBeLessThan(7.5 + goal[0]);
    expect(distance(avoider.position, goal)).toBeLessThan(0.05);
  },
);

/** Idlers in a row along Z through the origin. */
const spawnRow = (stage, count, spacing) =>
  times(count, (i) => stage.spawn([0, SKIN, (i - (count - 1) / 2) * spacing]));

/** Holds input towards a point on the X axis, and eases off over the last metre. */
function steerTo({ Input }, actor, x) {
  const length = Math.max(Math.hypot(x - actor.x, actor.z), 1);
  Input.x[actor.eid] = (x - actor.x) / length;
  Input.z[actor.eid] = -actor.z / length;
}

testOver(
  'an avoider goes round idlers that it cannot pass between',
  { count: [2, 4, 12], spacing: [0.72, 1, 1.3], maxSpeed: [1.4, 5], by: ['input', 'path'] },
  ({ count, spacing, maxSpeed, by }) => {
    const stage = createStage();
    spawnRow(stage, count, spacing);
    const avoider = stage.spawn([-6, SKIN, 0.2], { avoidance: true, maxSpeed });
    // Out to the row's end and back, at half speed.
    stage.run((2 * (12 + count * spacing)) / maxSpeed + 2, () => {
      if (by === 'path') avoider.seek(6, 0);
      else steerTo(stage, avoider, 6);
      return avoider.x > 5;
    });
    expect(avoider.x).toBeGreaterThan(5);
  },
);

testOver(
  'an avoider goes round a row of idlers by the end that is open',
  { count: [2, 8], side: [1, -1], border: ['wall', 'navmesh'] },
  ({ count, side, border }) => {
    const stage = createStage();
    const edge = count / 2;
    if (border === 'wall') stage.collider({ box: [40, 3, 1], position: [0, 1.5, side * (edge + 0.5)] });
    else setNavMesh(stage.world, sheets([-9, 9, side > 0 ? -9 : RADIUS - edge, side > 0 ? edge - RADIUS : 9, 0]));
    spawnRow(stage, count, 1);
    const mode = border === 'wall' ? undefined : Mode.NavWalking;
    const avoider = stage.spawn([-6, SKIN, side * 0.2], { avoidance: true, mode });
    stage.run(15, () => void avoider.seek(6, 0));
    expect(avoider.x).toBeNear(6, 0.1);
  },
);

testOver(
  'an avoider stops at a free place before a row of idlers',
  { gap: [0.8, 1.2], maxSpeed: [1.4, 5], by: ['input', 'path'] },
  ({ gap, maxSpeed, by }) => {
    const stage = createStage();
    spawnRow(stage, 2, 1);
    const avoider = stage.spawn([-6, SKIN, 0.1], { avoidance: true, maxSpeed });
    const steer = () => (by === 'path' ? avoider.seek(-gap, 0) : steerTo(stage, avoider, -gap));
    expect(stage.pathLength(avoider, 10, steer)).toBeLessThan(6);
    expect(avoider.x).toBeNear(-gap, 0.05);
  },
);

testOver('an avoider that goes round idlers repeats after a rollback', { seconds: [1.5, 2, 2.5] }, ({ seconds }) => {
  const stage = createStage();
  spawnRow(stage, 6, 1);
  const avoider = stage.spawn([-6, SKIN, 0.2], { avoidance: true });
  const walk = (time) => {
    steerTo(stage, avoider, 6);
    stage.run(time, () => steerTo(stage, avoider, 6));
    return avoider.position;
  };
  walk(seconds);
  const saved = saveState(stage.world);
  const first = walk(5);
  loadState(stage.world, saved);
  expect(walk(5)).toEqual(first);
  expect(avoider.x).toBeGreaterThan(1);
});

testOver('an avoider goes round idlers as in a reference run', { spacing: [0.72, 1.3] }, ({ spacing }) => {
  const [usual, plain] = [false, true].map((reference) => {
    const stage = createStage({ reference });
    spawnRow(stage, 4, spacing);
    const avoider = stage.spawn([-6, SKIN, 0.2], { avoidance: true });
    stage.run(6, () => steerTo(stage, avoider, 6));
    return avoider.position;
  });
  expect(usual).toEqual(plain);
  expect(usual[0]).toBeGreaterThan(1);
});
