import { describe, expect, test } from 'vitest';
import { EventType, Mode, readEvents, setGravity, setMode, setNavMesh, startProfiler } from '../../../src/index.ts';
import { createOracle } from '../../support/oracle.js';
import { forAll, seeds } from '../../support/property.js';
import { createRandom } from '../../support/random.js';
import { HEIGHT, internals, RADIUS, SKIN } from '../../support/scene.js';
import { box, floor, profile, stairs, times } from '../../support/shapes.js';
import { createThrong, towards } from '../../support/throng.js';

const at = (x, z = 0, rest) => ({ position: [x, SKIN, z], ...rest });
const run = (throng, ticks, steer) => times(ticks, () => throng.step(steer));
const inwards = (_place, i) => [i ? -1 : 1, 0];
const onlyFirst = (_place, i) => [i ? 0 : 1, 0];
const APART = 2 * RADIUS + SKIN;

describe('two characters', () => {
  test('block one another by default, symmetrically, and each is told', () => {
    const pair = createThrong([at(-2), at(2)]);
    const [a, b] = run(pair, 90, inwards).at(-1);
    expect([a.x, b.x]).toEqual([expect.closeTo(-APART / 2, 6), -a.x]);
    expect(readEvents(pair.world, EventType.Hit).map(({ entity, collider }) => [entity, collider])).toEqual([
      pair.eids,
      pair.eids.toReversed(),
    ]);
  });

  test('do so at any speed, and whatever their sizes', () => {
    forAll({ seed: seeds }, 30, ({ seed }) => {
      const random = createRandom(seed);
      const [a, b] = times(2, () => 0.07 * 50 ** random());
      const maxSpeed = 2 * 80 ** random();
      const pair = createThrong([at(-a - 3, 0, { radius: a, height: 30 }), at(b + 3, 0, { radius: b, height: 30 })], {
        settings: { maxSpeed, acceleration: 30 * maxSpeed },
      });
      for (let tick = 0; tick < 40; tick++) {
        pair.step(inwards);
        expect(pair.worstOverlap()).toBeLessThan(1e-6);
      }
    });
  });

  test('do so on a wall, and on a navmesh', () => {
    const climbers = createThrong([{ position: [SKIN, 5, -2] }, { position: [SKIN, 5, 2] }], {
      meshes: [box([-1, 0, -9], [0, 9, 9])],
    });
    for (const eid of climbers.eids) setGravity(climbers.world, eid, [-9, 0, 0]);
    expect(run(climbers, 90, (_place, i) => [0, i ? -1 : 1]).at(-1)[1].z).toBeCloseTo(APART / 2, 5);
    const pair = createThrong([at(-2), at(2)]);
    setNavMesh(
      pair.world,
      profile([
        [-9, 0],
        [9, 0],
      ]),
    );
    for (const eid of pair.eids) setMode(pair.world, eid, Mode.NavWalking);
    expect(run(pair, 90, inwards).at(-1)[1].x).toBeCloseTo(APART / 2, 5);
  });

  test.each([{ characterCollision: false }, { characterMask: 2 }, { characterLayers: 0 }])(
    'pass through each other if one has %o',
    (settings) => {
      expect(run(createThrong([at(-2), at(2, 0, { profile: settings })]), 90, inwards).at(-1)[0].x).toBeGreaterThan(3);
    },
  );

  test('one follows another closely at full speed', () => {
    const [behind, ahead] = run(createThrong([at(0, 0, { profile: { maxSpeed: 7 } }), at(1)]), 180, () => [1, 0]).at(
      -1,
    );
    expect(ahead.x).toBeCloseTo(1 + 15 - (5 * 14) / 120, 6);
    expect(ahead.x - behind.x).toBeLessThan(APART + 0.1);
  });

  test.each([
    [{}, 0, 0],
    [{ pushesCharacters: true }, 0.3, 0.55],
    [{ pushesCharacters: true, mass: 700 }, 0.8, 0.95],
  ])('with %o, one moves an idle other at %d to %d of its own speed', (settings, least, most) => {
    const pair = createThrong([at(0, 0, { profile: settings }), at(1)]);
    const trace = run(pair, 120, onlyFirst);
    const share = (trace[119][1].x - trace[59][1].x) / 5;
    expect([share >= least, share <= most, pair.worstOverlap() < 0.02]).toEqual([true, true, true]);
  });

  test('a pusher does not press another into a wall, or pass through it', () => {
    const pair = createThrong([at(0, 0, { profile: { pushesCharacters: true, mass: 7000 } }), at(1)], {
      meshes: [floor(), box([3, 0, -9], [3.01, 3, 9])],
    });
    const [pusher, pushed] = run(pair, 200, onlyFirst).at(-1);
    expect([pushed.x < 3 - RADIUS, pushed.x - pusher.x > 2 * RADIUS - 0.1]).toEqual([true, true]);
  });

  test.each([0, 0.01, 0.3])('one that lands %d m from the top of a head slides off without jitter', (x) => {
    const pair = createThrong([{ position: [x, 3, 0] }, at(0)]);
    const trace = run(pair, 240);
    trace
      .slice(1)
      .forEach(
        ([upper, lower], i) =>
          void expect([upper.y <= trace[i][0].y + 1e-6, upper.x >= trace[i][0].x, Math.abs(lower.x) < 1e-3]).toEqual([
            true,
            true,
            true,
          ]),
      );
    expect(trace.at(-1)[0].y).toBeCloseTo(SKIN, 3);
  });
});

test('a jumping crowd on stairs never overlaps by 2 cm, or enters the level', () => {
  const meshes = [stairs(8, 0.3, 0.4)];
  const random = createRandom(5);
  const throng = createThrong(
    times(150, (i) => at(-1 - 0.8 * (i % 10), 0.8 * Math.floor(i / 10) - 6)),
    { meshes },
  );
  const oracle = createOracle(meshes);
  for (let tick = 0; tick < 600; tick++) {
    for (const eid of throng.eids) throng.Input.jump[eid] = random() < 0.01 ? 1 : 0;
    const places = throng.step((place) => towards(place, [1.5, 0]));
    expect(throng.worstOverlap()).toBeLessThan(0.02);
    if (tick % 10 === 0)
      expect(Math.max(...places.map(({ x, y, z }) => oracle.penetration(x, y, z, RADIUS, HEIGHT)))).toBe(0);
  }
});

describe('avoidance', () => {
  const settings = { avoidance: true };

  test('one who stops while bearing right does not keep those behind it bearing right', () => {
    const throng = createThrong([at(0), at(APART), at(-2)], { settings });
    const { laneBias: veer } = internals(throng.world).components.Crowding;
    const [leader, , follower] = throng.eids;
    run(throng, 3, (_place, i) => [[1, -1, 0][i], 0]);
    expect(veer[leader]).toBeGreaterThan(0);
    run(throng, 10, (_place, i) => [[0, 0, 1][i], 0]);
    expect([veer[leader], veer[follower]]).toEqual([0, 0]);
  });
  const swerve = (trace, i) => Math.max(...trace.map((places) => Math.abs(places[i].z)));
  const swap = (place, i) => towards(place, [i ? -9 : 9, 0]);

  test('lets a head-on pair pass untouched, each on its right, within the speed limit', () => {
    const pair = createThrong([at(-5), at(5)], { settings: { ...settings, characterCollision: false } });
    const trace = times(200, () => {
      const places = pair.step(swap);
      expect(pair.worstOverlap()).toBeLessThan(0);
      expect(Math.hypot(pair.Velocity.x[pair.eids[0]], pair.Velocity.z[pair.eids[0]])).toBeLessThan(5 + 1e-9);
      return places;
    });
    const [a, b] = trace.find(([first]) => first.x > 0);
    expect([a.z > 0, b.z]).toEqual([true, -a.z]);
  });

  test('shares the effort by weight, and heeds only the chosen groups', () => {
    const weighted = run(
      createThrong([at(-5, 0, { profile: { avoidanceWeight: 4 } }), at(5)], { settings }),
      120,
      swap,
    );
    expect(swerve(weighted, 1)).toBeGreaterThan(2 * swerve(weighted, 0));
    const heedless = run(createThrong([at(-5, 0, { profile: { avoidanceMask: 2 } }), at(5)], { settings }), 120, swap);
    expect([swerve(heedless, 0), swerve(heedless, 1) > 2 * RADIUS]).toEqual([0, true]);
  });
});

describe('sleep', () => {
  test.each([
    ['Input', ({ Input }, eid) => Input.x.fill(1, eid, eid + 1)],
    ['Velocity', ({ Velocity }, eid) => Velocity.x.fill(3, eid, eid + 1)],
    ['Position', ({ Position }, eid) => Position.y.fill(3, eid, eid + 1)],
    ['a jump', ({ Input }, eid) => Input.jump.fill(1, eid, eid + 1)],
    ['a neighbour that arrives within it', ({ Position, eids }) => Position.x.fill(0.3, eids[1], eids[1] + 1)],
  ])('ends with %s', (_name, wake) => {
    const throng = createThrong([at(0), at(5)]);
    run(throng, 5);
    const profiler = startProfiler(throng.world);
    run(throng, 5);
    expect(profiler.stop().counters).toMatchObject({ sleepers: 2, sweeps: 0 });
    wake(throng, throng.eids[0]);
    const [before] = throng.places();
    expect(throng.step()[0]).not.toEqual(before);
  });
});
