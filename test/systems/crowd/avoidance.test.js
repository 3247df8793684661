import { expect } from 'vitest';
import { Mode, setNavMesh } from '../../../src/index.ts';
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
