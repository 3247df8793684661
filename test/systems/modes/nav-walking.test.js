import { execFileSync } from 'node:child_process';
import { addEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { addVolume, Mode, setMode, setNavMesh, teleport, updateProfile } from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { sheets } from '../../support/layout.js';
import { createOracle } from '../../support/oracle.js';
import { forAll, seeds } from '../../support/property.js';
import { createRandom } from '../../support/random.js';
import { buildNavMesh } from '../../support/recast.js';
import { createScene, RADIUS, SKIN } from '../../support/scene.js';
import { box, cylinder, floor, move, profile, times } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

// A ramp up to a bridge over the ground, and pillars.
const bridge = profile(
  [
    [-14, 0],
    [-6, 3],
    [6, 3],
    [14, 0],
  ],
  2,
);
const LEVEL = [floor(20), bridge, ...times(6, (i) => move(cylinder(0.7, 0, 3, 7), [5 * i - 13, 0, 9 + (i % 2) * 3]))];
const modeOf = (scene) => scene.MovementMode.mode[scene.eid];

function navigating(triangles, options) {
  const scene = createScene({ meshes: LEVEL, ...options });
  setNavMesh(scene.world, triangles);
  setMode(scene.world, scene.eid, Mode.NavWalking);
  return scene;
}

describe.each([
  ['solo', undefined],
  ['tiled', 32],
])('on a %s navmesh from Recast', (_name, tileSize) => {
  const { triangles } = buildNavMesh(LEVEL, tileSize);

  test('a nav walker crosses a bridge, and passes under the bridge, at full speed', () => {
    const over = navigating(triangles, { position: [-18, 0, 0.3] })
      .hold(1, 0)
      .trace(420);
    expect(over.find(({ x }) => x > 0).y).toBeCloseTo(3.1, 0.5);
    const under = navigating(triangles, { position: [1, 0, -7] })
      .hold(0, 1)
      .trace(150);
    expect(Math.max(...under.map(({ y }) => y))).toBeLessThan(0.3);
    for (const trace of [over, under])
      expect(Math.min(...trace.slice(15).map(({ vx, vz }) => vx + vz))).toBeCloseTo(5, 6);
  });

  test('a nav walker slides along the border, and stays on the mesh however it wanders', () => {
    const edge = navigating(triangles, { position: [-15, 0, -18] })
      .hold(1, -1)
      .step(180);
    expect(edge).toMatchObject({ z: expect.closeTo(-19.5, 0.3), vx: expect.closeTo(4, -0.5) });
    const surface = createOracle([
      { positions: Float64Array.from(triangles.positions), indices: Uint32Array.from(triangles.indices) },
    ]);
    forAll({ seed: seeds }, 6, ({ seed }) => {
      const random = createRandom(seed);
      const scene = navigating(triangles, { position: [-16, 0, 0], profile: { maxSpeed: 12, acceleration: 60 } });
      for (const { x, y, z } of times(40, () => scene.hold(random(-1, 1), random(-1, 1)).trace(40)).flat()) {
        expect(y - surface.floorBelow(x, y + 0.01, z)).toBeLessThan(0.25);
      }
      expect(modeOf(scene)).toBe(Mode.NavWalking);
    });
  });

  test('a nav walker can take its height from the real floor', () => {
    const trace = navigating(triangles, { position: [-18, 0, 0], profile: { navFloorHeight: true } })
      .hold(1, 0)
      .trace(230);
    const walked = createScene({ meshes: LEVEL, position: [-18, 0, 0] })
      .hold(1, 0)
      .trace(230);
    trace.forEach(({ y }, i) => void expect(y).toBeCloseTo(walked[i].y, 3));
  });

  test('a nav walker changes to and from walking without a jump', () => {
    const scene = createScene({ meshes: LEVEL, position: [-15, SKIN, -9] }).hold(1, 0);
    setNavMesh(scene.world, triangles);
    const trace = [Mode.Walking, Mode.NavWalking, Mode.Walking].flatMap((mode) => {
      setMode(scene.world, scene.eid, mode);
      const part = scene.trace(40);
      expect(modeOf(scene)).toBe(mode);
      return part;
    });
    expect(Math.max(...trace.map(({ y }) => y))).toBeGreaterThan(0.09);
    expect(Math.max(...trace.slice(1).map(({ y }, i) => Math.abs(y - trace[i].y)))).toBeLessThan(0.017);
    expect(trace.slice(15).every(({ vx, grounded }) => Math.abs(vx - 5) < 1e-6 && grounded)).toBe(true);
    expect(trace.at(-1).y).toBeCloseTo(SKIN, 4);
  });
});

describe('on a square navmesh', () => {
  const square = profile(
    [
      [-9, 0],
      [9, 0],
    ],
    9,
  );
  const blocked = [floor(), box([2, 0, -9], [2.5, 3, 9])];

  test.each([
    [false, 9],
    [true, 2 - RADIUS - SKIN],
  ])('with navSweep %s, a nav walker goes as far as x = %d', (navSweep, x) => {
    expect(navigating(square, { meshes: blocked, profile: { navSweep } }).hold(1, 0).step(200)).toMatchObject({
      x: expect.closeTo(x, 3),
      vx: expect.closeTo(0, 3),
    });
  });

  test('a switch to walking waits until the capsule fits', () => {
    const scene = navigating(square, { meshes: blocked, position: [2.2, 0, 0] });
    scene.step();
    setMode(scene.world, scene.eid, Mode.Walking);
    scene.hold(1, 0);
    for (const [x, mode] of times(40, () => [scene.step().x, modeOf(scene)]))
      expect(mode).toBe(x > 2.5 + RADIUS ? Mode.Walking : Mode.NavWalking);
  });

  test('a jump lands back on the navmesh', () => {
    const scene = navigating(square);
    scene.step();
    expect([scene.jump().step().grounded, scene.step(60).grounded, modeOf(scene)]).toEqual([
      false,
      true,
      Mode.NavWalking,
    ]);
  });

  test('a character that is off the navmesh walks, or falls', () => {
    const scene = navigating(square, { meshes: [floor()] });
    teleport(scene.world, scene.eid, [15, 0, 0]);
    scene.step();
    expect(modeOf(scene)).toBe(Mode.Walking);
    const aloft = navigating(square, { meshes: [] });
    aloft.step(5);
    setNavMesh(aloft.world, null);
    expect(aloft.step().vy).toBeLessThan(0);
  });
});

test('the path-following example arrives', () => {
  expect(
    execFileSync(process.execPath, ['examples/path-following.mjs'], { encoding: 'utf8', timeout: 20_000 }),
  ).toMatch(/at 14.00, 2.00/);
});

test('a nav walker that starts to swim where the navmesh runs into a wall is freed from the wall at once', () => {
  const scene = navigating(floor(20), { meshes: [floor(20), box([-9, 0, 0.2], [9, 3, 1])] });
  addVolume(scene.world, addEntity(scene.world), { box: [10, 9, 9], position: [6, 0, 0], water: true });
  for (let tick = 0; tick < 60 && modeOf(scene) !== Mode.Swimming; tick++) scene.hold(1, 0).step();
  expect(modeOf(scene)).toBe(Mode.Swimming);
  expect(scene.now().z).toBeLessThanOrEqual(0.2 - RADIUS);
});

test('a nav walker that is rising to a real step does not sink into the floor beyond the step', () => {
  const scene = navigating(floor(20), {
    meshes: [floor(20), box([-0.1, 0, -9], [0.1, 0.4, 9])],
    position: [-3, SKIN, 0],
  });
  while (scene.Position.x[scene.eid] < -0.1) scene.hold(1, 0).step();
  updateProfile(scene.world, scene.MovementMode.profile[scene.eid], { navFloorHeight: true });
  expect(Math.min(...scene.trace(30).map(({ y }) => y))).toBeGreaterThan(0);
});

testOver(
  'a nav-walker keeps to its storey under another, and a teleport to the upper one holds',
  { upper: [1, 2, 3.5] },
  ({ upper }) => {
    const stage = createStage();
    setNavMesh(stage.world, sheets([-9, 9, -9, 9, 0], [-2, 2, -2, 2, upper]));
    const walker = stage.spawn([-5, SKIN, 0], { mode: Mode.NavWalking }).hold(1);
    expect(stage.peak(2, () => walker.y)).toBeNear(SKIN, 0.01);
    teleport(stage.world, walker.eid, [0, upper + 0.1, 0]);
    stage.run(2);
    expect(walker.y).toBeNear(upper + SKIN, 0.01);
  },
);

testOver('a nav-walker that starts in the air lands and joins the navmesh', { y: [0.5, 1, 8] }, ({ y }) => {
  const stage = createStage();
  setNavMesh(stage.world, sheets([-9, 9, -9, 9, 0.1]));
  const walker = stage.spawn([0, y, 0], { mode: Mode.NavWalking });
  stage.run(5, () => void walker.seek(5, 0));
  expect([walker.mode, walker.x]).toEqual([Mode.NavWalking, expect.closeTo(5, 2)]);
});
