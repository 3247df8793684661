// Two characters meet only where their swept capsules do.
import { expect, test } from 'vitest';
import { EventType, Mode, readEvents, setGravity, stepCharacters } from '../../../src/index.ts';
import { minimize } from '../../support/brute-force.js';
import { testOver } from '../../support/grid.js';
import { deepestPenetration, distance } from '../../support/layout.js';
import { forAll, seeds } from '../../support/property.js';
import { createRandom } from '../../support/random.js';
import { RADIUS, SKIN } from '../../support/scene.js';
import { cos, sin, times } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

const SHOT_RADIUS = 0.05;

testOver(
  'a shot that passes clear flies straight',
  {
    shot: [
      [10, 0.02],
      [40, 0.15],
      [100, 0.5],
      [900, 4],
    ],
    start: [0, 0.3, 0.7],
  },
  ({ shot: [speed, clear], start }) => {
    const stage = createStage();
    stage.spawn([0, SKIN, RADIUS + SHOT_RADIUS + clear]);
    const shot = stage.shoot([-(speed / 60) * (10 + start), 1, 0], [speed, 0, 0]);
    stage.run(0.4);
    expect([shot.events('Hit'), shot.z]).toEqual([[], 0]);
  },
);

testOver('a shot hits on the capsule', { speed: [14, 20, 100, 900], z: [0, 0.2, 0.36] }, ({ speed, z }) => {
  const stage = createStage();
  const target = stage.spawn([0, SKIN, 0]);
  const shot = stage.shoot([-7.3, 1, z], [speed, 0, 0]);
  stage.run(0.6);
  const [{ collider, point }] = shot.events('Hit');
  expect(collider).toBe(target.eid);
  expect(Math.hypot(point[0], point[2])).toBeNear(RADIUS, 0.015);
});

testOver(
  'a shot along a thin wall does not hit one on its far side',
  { speed: [100, 300], start: [0, 0.5] },
  ({ speed, start }) => {
    const stage = createStage();
    stage.box([-50, 0, 0.1], [50, 3, 0.2]);
    stage.spawn([0, SKIN, 0.2 + RADIUS + 2 * SKIN]);
    const shot = stage.shoot([-20 - start, 1, 0], [speed, 0, 0]);
    stage.run(0.4);
    expect(shot.events('Hit')).toEqual([]);
  },
);

test('a shot into a row hits only the first, and nobody else reports it', () => {
  const stage = createStage();
  const row = times(10, (i) => stage.spawn([i, SKIN, 0]).hold(-1).keepHits());
  const shot = stage.shoot([-25, 1, 0], [900, 0, 0]);
  stage.run(0.1);
  expect(shot.events('Hit')[0].collider).toBe(row[0].eid);
  expect(row.slice(1).flatMap((actor) => actor.events('Hit').filter(({ collider }) => collider === shot.eid))).toEqual(
    [],
  );
});

const along = (a, b, share) => a.map((value, i) => value + b[i] * share);
const unit = (v) => v.map((value) => value / Math.hypot(...v));

/** The distance from a point to a capsule's surface at a share of the tick. */
function toSurface({ feet, move, up, radius, height }, point, time) {
  const base = along(along(feet, move, time), up, radius);
  const rise = up.reduce((sum, part, i) => sum + part * (point[i] - base[i]), 0);
  return distance(point, along(base, up, Math.min(Math.max(rise, 0), height - 2 * radius))) - radius;
}

/** The gap between two capsules at a share of the tick, by searching along the first's axis. */
function gapAt(a, b, time, timeOfB = time) {
  const gap = (rise) => toSurface(b, along(along(a.feet, a.move, time), a.up, a.radius + rise), timeOfB) - a.radius;
  return minimize(gap, 0, a.height - 2 * a.radius).value;
}

testOver(
  'every hit and every miss agrees with brute force, at any size, speed, tilt and distance from the origin',
  { mode: ['Projectile', 'Flying'] },
  ({ mode }) => {
    const seen = { hits: 0, misses: 0 };
    forAll({ seed: seeds }, 12, ({ seed }) => {
      const random = createRandom(seed);
      const anyVector = () => times(3, () => random(-1, 1));
      const stage = createStage({ floor: false });
      const far = seed % 2 ? 9.9e6 : 0;
      const pairs = times(80, (i) => {
        const [a, b] = times(2, () => {
          const radius = 0.03 * 60 ** random();
          const move = unit(anyVector()).map((part) => (part * (random() < 0.25 ? 0 : 1000 ** random())) / 60);
          return { radius, height: radius * random(2, 7), up: random() < 0.5 ? [0, 1, 0] : unit(anyVector()), move };
        });
        // They are placed so that their centres pass within about their size of each other.
        const meeting = [far + 150 * (i % 9), 0, 150 * Math.floor(i / 9) - far];
        const time = random(0, 1.2);
        for (const one of [a, b])
          one.feet = along(
            along(along(meeting, one.move, -time), one.up, -one.height / 2),
            anyVector(),
            1.5 * one.radius + 0.1,
          );
        return [a, b];
      }).filter(([a, b]) => gapAt(a, b, 0) > 2 * SKIN);
      for (const one of pairs.flat()) {
        const { radius, height } = one;
        one.actor = stage.spawn(one.feet, {
          radius,
          height,
          mode: Mode[mode],
          projectileGravityScale: 0,
          terminalSpeed: 1e4,
          bounces: false,
          flySpeed: 0,
          fluidFriction: 0,
          fluidBrakingDeceleration: 0,
        });
        if (one.up[1] !== 1)
          setGravity(
            stage.world,
            one.actor.eid,
            one.up.map((part) => -part),
          );
        for (const [i, axis] of ['x', 'y', 'z'].entries()) stage.Velocity[axis][one.actor.eid] = 60 * one.move[i];
      }
      stage.tick();

      const hits = readEvents(stage.world, EventType.Hit);
      for (const [a, b] of pairs) {
        const closest = minimize((time) => gapAt(a, b, time), 0, 1).value;
        const reported = hits.filter(({ entity }) => entity === a.actor.eid || entity === b.actor.eid);
        // A slow flyer cannot count on the other's getting out of the way, so it also stops at where that one has been.
        const swept =
          mode === 'Projectile' || reported.length === 0 || closest < SKIN
            ? closest
            : minimize((time) => minimize((other) => gapAt(a, b, time, other), 0, 1).value, 0, 1).value;
        // They keep a skin apart, so within a fifth of a skin of that either answer is right.
        if (swept > 1.2 * SKIN) expect(reported).toEqual([]);
        if (closest < 0.8 * SKIN) expect(reported.length).toBeGreaterThan(0);
        seen[reported.length > 0 ? 'hits' : 'misses']++;
        for (const { entity, collider } of reported) {
          expect([entity, collider].sort()).toEqual([a.actor.eid, b.actor.eid].sort());
          // The first point is on the skin of both, at some time in the tick. A slow flyer's is only good to its move.
          const { point } = reported.find((hit) => hit.entity === entity);
          const slowMoves = [a, b]
            .map(({ move }) => Math.hypot(...move))
            .filter((length) => mode === 'Flying' && length < 16 / 60);
          const tolerance = slowMoves.reduce((sum, length) => sum + length, 2 * SKIN);
          for (const one of [a, b])
            expect(minimize((time) => toSurface(one, point, time), 0, 1).value).toBeLessThan(tolerance);
        }
      }
    });
    expect(Math.min(seen.hits, seen.misses)).toBeGreaterThan(100);
  },
);

testOver(
  'a crowd of mixed sizes on two storeys stays apart',
  { scale: [0.1, 1], far: [0, 9.9e6] },
  ({ scale, far }) => {
    const stage = createStage({ floor: false });
    const random = createRandom(3);
    const crowd = [0, 7 * scale].flatMap((y) => {
      stage.box([far - 50, y - scale, far - 50], [far + 50, y, far + 50]);
      return times(49, (i) => {
        const radius = scale * [0.25, 0.35, 1.2][Math.floor(random(0, 2.3))];
        const place = [far + 3 * scale * ((i % 7) - 3), y + SKIN * scale, far + 3 * scale * (Math.floor(i / 7) - 3)];
        return stage.spawn(place, {
          radius,
          height: 4 * radius,
          maxSpeed: 5 * scale,
          skin: SKIN * scale,
          stepHeight: 0.45 * scale,
        });
      });
    });
    const deepest = stage.peak(5, () => crowd.map((actor) => actor.head(far, far)) && deepestPenetration(crowd));
    expect(deepest / scale).toBeLessThan(0.07);
    expect(deepest / scale).toBeGreaterThan(-2 * SKIN);
  },
);

test('a giant with more neighbours than contacts still stops at one that is vainly running away', () => {
  const stage = createStage();
  const [radius, small] = [2, 0.2];
  const touching = radius + small + SKIN;
  const giant = stage.spawn([0, SKIN, 0], { radius, height: 2 * radius, maxSpeed: 0.3 });
  const onRing = (degrees, settings) =>
    stage.spawn([touching * cos(degrees), SKIN, touching * sin(degrees)], { radius: small, height: 4, ...settings });
  times(17, (i) => onRing(92 + 11 * i));
  stage.box([touching + small + SKIN, 0, -5], [9, 9, 5]);
  onRing(0, { acceleration: 1000, maxSpeed: 10 }).hold(1);
  giant.hold(1);
  expect(stage.peak(0.5, () => giant.x)).toBeLessThan(SKIN);
});

test('a long slide past a neighbour reports its hit where the two touch', () => {
  const stage = createStage();
  const offset = (2 * RADIUS + SKIN) * Math.SQRT1_2;
  const walker = stage.spawn([-offset, SKIN, -offset], { maxSubstep: 0.2, acceleration: 1000 });
  stage.spawn([0, SKIN, 0]);
  stepCharacters(stage.world);
  stage.world.characters.Input.x[walker.eid] = 1;
  const [{ point }] = readEvents(stepCharacters(stage.world, 0.2), EventType.Hit);
  expect(Math.hypot(point[0], point[2])).toBeCloseTo(RADIUS, 1);
});
