import { Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { Level, Pose } from '../../collision/level.ts';
import { NO_CACHE } from '../../collision/probe.ts';
import { BOX, CYLINDER, MESH, STATIC } from '../../collision/query-layout.ts';
import { GroundLimits, Hit, Shape } from '../../collision/shapes.ts';
import { Planes } from '../../math/planes.ts';
import { Vec3 } from '../../math/vec3.ts';
import { axisDistance, firstReaching, minimize, pointDistance, toTriangles } from '../support/brute-force.js';
import { forAll, oneOf, seeds } from '../support/property.js';
import { createRandom } from '../support/random.js';
import { randomRotation, triangleSoup } from '../support/soup.js';

const SLOP = 0.001;
/** Metres: f32 rounding at these sizes, and the kernel's convergence. */
const ERROR = 5e-5;
const UNTURNED = [0, 0, 0, 1];

const vec = ([x, y, z]) => Object.assign(new Vec3(), { x, y, z });
const plus = (a, b, t = 1) => a.map((value, i) => value + b[i] * t);
const capsule = (radius, axis) => Object.assign(new Shape(), { radius, axis, slop: SLOP });
const limitsOf = (reach) => Object.assign(new GroundLimits(), { reach, highestEdge: Infinity });

const meshOf = (level, positions, scale = [1, 1, 1]) => ({
  kind: MESH,
  mesh: level.buildMesh({ positions }),
  size: vec(scale),
  rounding: 0,
});
const solid = (kind, half, rounding = 0) => ({ kind, mesh: null, size: vec(half), rounding });
const probeOf = (level) =>
  Object.assign(level.createProbe(), { filter: { collisionMask: -1, minWalkableNormalY: 0.7 } });

function place(level, geometry, position, rotation, entity) {
  const pose = new Pose();
  pose.position.from(position);
  pose.rotation.from(rotation);
  return level.addCollider(geometry, pose, { entity, group: STATIC, layers: 1, minWalkableNormalY: -1 });
}

/** Two soups near `centre`, one of them turned, stretched and mirrored. */
function soupLevel(random, centre, count) {
  const level = new Level(1);
  const triangles = [UNTURNED, randomRotation(random)].flatMap((rotation, i) => {
    const positions = triangleSoup(random, count, 3);
    const scale = i ? [-0.7, 1.3, 1] : [1, 1, 1];
    place(level, meshOf(level, positions, scale), centre, rotation, i + 1);
    return toTriangles(positions, (v) =>
      v
        .multiply(vec(scale))
        .applyQuaternion(new Quaternion(...rotation))
        .add(vec(centre)),
    );
  });
  return { level, probe: probeOf(level), triangles };
}

function queries(runs, check) {
  forAll({ seed: seeds, far: oneOf(0, 1e5) }, runs, ({ seed, far }) => {
    const random = createRandom(seed);
    const offset = (size) => [0, 0, 0].map(() => random(-size, size));
    const scene = soupLevel(random, [far, 0, -far], 12);
    for (let i = 0; i < 8; i++) {
      const shape = capsule(random(0.1, 0.7), i % 4 ? random(0, 1.5) : 0);
      check({ ...scene, shape, foot: plus([far, 0, -far], offset(3)), move: offset(2.5), hit: new Hit() });
    }
  });
}

describe('against brute force', () => {
  test('nearest gives the least distance, and a point and normal that realise it', () => {
    let overlaps = 0;
    queries(60, ({ probe, triangles, shape, foot, hit }) => {
      const distance = Math.min(...triangles.map((triangle) => axisDistance(triangle, foot, shape.axis)));
      const found = probe.findDeepest(shape, vec(foot), hit);
      if (Math.abs(distance - shape.radius) > ERROR) expect(found).toBe(distance < shape.radius);
      if (!found) return;
      expect(Math.abs(Math.max(hit.fraction, 0) - distance)).toBeLessThan(1e-4 + ERROR);
      if (distance < 0.01) return;
      overlaps++;
      const { point, normal } = hit;
      expect(Math.min(...triangles.map((triangle) => pointDistance(triangle, point.x, point.y, point.z)))).toBeLessThan(
        ERROR,
      );
      expect(Math.hypot(point.x + normal.x * distance - foot[0], point.z + normal.z * distance - foot[2])).toBeLessThan(
        ERROR,
      );
    });
    expect(overlaps).toBeGreaterThan(50);
  });

  test('a sweep is blocked by what comes within the slop, and stops short of it', () => {
    let hits = 0;
    queries(25, ({ probe, triangles, shape, foot, move, hit }) => {
      const distances = triangles.map((triangle) => (t) => axisDistance(triangle, plus(foot, move, t), shape.axis));
      if (distances.some((distance) => distance(0) < shape.radius)) return;
      const reaching = (level) => Math.min(...distances.map((distance) => firstReaching(distance, level)));
      const [early, late] = [ERROR, -ERROR].map((error) => reaching(shape.radius - SLOP + error));
      if (!probe.sweep(shape, vec(foot), vec(move), hit)) return void expect(late).toBe(Infinity);
      hits++;
      const closing = -(hit.normal.x * move[0] + hit.normal.y * move[1] + hit.normal.z * move[2]);
      expect(hit.fraction).toBeLessThanOrEqual(late);
      expect(hit.fraction + (SLOP + ERROR) / closing).toBeGreaterThanOrEqual(early);
    });
    expect(hits).toBeGreaterThan(20);
  });

  test('a drop rests on the highest gentle face', () => {
    let landings = 0;
    queries(80, ({ probe, triangles, shape, foot, hit }) => {
      const gentle = triangles.filter((triangle) => Math.abs(triangle.getNormal(new Vector3()).y) >= 0.7);
      const distances = gentle.map((triangle) => (t) => axisDistance(triangle, plus(foot, [0, -4, 0], t), 0));
      if (distances.some((distance) => distance(0) < shape.radius)) return;
      // A triangle that only grazes the sphere's side may or may not count.
      const falls = distances.map((distance) => 4 * firstReaching(distance, shape.radius));
      const sure = falls.filter((_, i) => firstReaching(distances[i], shape.radius - 3 * SLOP) <= 1);
      const fall = probe.castGround(shape, vec(foot), limitsOf(4), hit) ? hit.fraction : Infinity;
      expect(fall).toBeGreaterThanOrEqual(Math.min(...falls) - 5e-4);
      expect(fall).toBeLessThanOrEqual(Math.min(...sure) + 5e-4);
      if (fall < Infinity) landings++;
    });
    expect(landings).toBeGreaterThan(30);
  });

  test('solids give the least distance, and from inside a way out that is clear', () => {
    const beyond = (value, half) => Math.max(Math.abs(value) - half, 0);
    forAll({ seed: seeds, shape: oneOf('box', 'cylinder', 'capsule', 'sphere') }, 600, ({ seed, shape }) => {
      const random = createRandom(seed);
      const [a, b, c] = [random(0.1, 2), random(0.1, 2), random(0.1, 2)];
      const [geometry, distanceTo] = {
        box: [solid(BOX, [a, b, c]), ({ x, y, z }) => Math.hypot(beyond(x, a), beyond(y, b), beyond(z, c))],
        cylinder: [solid(CYLINDER, [a, b, a]), ({ x, y, z }) => Math.hypot(beyond(Math.hypot(x, z), a), beyond(y, b))],
        capsule: [solid(BOX, [0, b, 0], a), ({ x, y, z }) => Math.hypot(x, beyond(y, b), z) - a],
        sphere: [solid(BOX, [0, 0, 0], a), (v) => v.length() - a],
      }[shape];
      const rotation = seed % 4 ? randomRotation(random) : UNTURNED;
      const level = new Level(0);
      place(level, geometry, [0, 0, 0], rotation, 1);
      const inverse = new Quaternion(...rotation).invert();
      const from = ([x, y, z]) =>
        minimize((up) => distanceTo(new Vector3(x, y + up, z).applyQuaternion(inverse)), 0, 1.5).value;
      const foot = [random(-2, 2), random(-3, 2), random(-2, 2)];
      const hit = new Hit();
      expect(probeOf(level).findDeepest(capsule(9, 1.5), vec(foot), hit)).toBe(true);
      if (Math.abs(from(foot)) > 1e-3) expect(Math.abs(hit.fraction - from(foot))).toBeLessThan(ERROR);
      expect(from(plus(foot, hit.normal.toArray(), 0.1 + Math.max(-hit.fraction, 0)))).toBeGreaterThan(0.1 - ERROR);
    });
  });

  test('planes give the nearest point within all of them', () => {
    forAll({ seed: seeds }, 300, ({ seed }) => {
      const random = createRandom(seed);
      const planes = new Planes();
      const normals = Array.from({ length: 1 + (seed % 6) }, () =>
        new Vector3(random(-1, 1), random(0.2, 1), random(-1, 1)).normalize(),
      );
      normals.forEach((normal, i) => {
        planes.add(vec(normal.toArray()));
        planes.offsets[i] = random(-0.5, 0.5);
      });
      const target = new Vector3(random(-2, 2), random(-2, 2), random(-2, 2));
      const point = vec(target.toArray());
      expect(planes.project(point)).toBe(true);
      // Dykstra's alternating projections converge on the same point.
      const pushes = normals.map(() => 0);
      for (let round = 0; round < 4000; round++) {
        normals.forEach((normal, i) => {
          const push = Math.max(pushes[i] + planes.offsets[i] - normal.dot(target), 0);
          target.addScaledVector(normal, push - pushes[i]);
          pushes[i] = push;
        });
      }
      expect(target.distanceTo(point)).toBeLessThan(1e-3);
    });
  });
});

test('a face blocks a sweep that starts at the depth of the slop, or that enters it just beside an edge', () => {
  const level = new Level(1);
  place(level, meshOf(level, [1, -9, 0, 1, 9, 0, 1, 0, 20]), [0, 0, 0], UNTURNED, 1);
  const [probe, shape] = [probeOf(level), capsule(0.5, 1)];
  for (let off = -5e-5; off < 5e-5; off += 5e-6) {
    expect(probe.sweep(shape, vec([0.5 + SLOP + off, 0, 5]), vec([0.1, 0, 0.1]), new Hit())).toBe(true);
    expect(probe.sweep(shape, vec([0.49 + SLOP, 0, off - 2]), vec([0.02, 0, 4]), new Hit())).toBe(true);
  }
});

describe('shortcuts', () => {
  test('a cache gives the same bits as the trees, full or not', () => {
    forAll({ seed: seeds, count: oneOf(20, 100, 600), far: oneOf(0, 1e5) }, 30, ({ seed, count, far }) => {
      const random = createRandom(seed);
      const { level, probe } = soupLevel(random, [far, 0, 0], count);
      const shape = capsule(0.36, 1.1);
      if (seed % 3 === 0) probe.frame.standOn(vec([0.6, 0, -0.8]));
      const limits = limitsOf(0.46);
      const extra = solid(seed % 2 ? BOX : CYLINDER, [1, 0.1, 1]);
      let collider = 0;
      let foot = [far, 0, 0];
      for (let step = 0; step < 200; step++) {
        if (random() < 0.03) {
          if (collider) level.removeCollider(collider);
          collider = place(level, extra, plus(foot, [random(-6, 6), -0.5, 0]), randomRotation(random), 3);
        }
        const move = [0, 0, 0].map(() => random(-0.15, 0.15));
        const [cached, plain] = [0, NO_CACHE].map((cache) => {
          const hits = [new Hit(), new Hit(), new Hit()];
          probe.cache = cache;
          probe.lead(limits);
          const answers = [probe.sweep(shape, vec(foot), vec(move), hits[0]), probe.beganOverlapping(shape)];
          return [
            answers,
            probe.castGround(shape, vec(foot), limits, hits[1]),
            probe.findDeepest(shape, vec(foot), hits[2]),
            hits,
          ];
        });
        expect(cached).toEqual(plain);
        foot = plus(foot, move);
      }
    });
  });

  test('colliders that came and went in any order answer as the survivors alone do', () => {
    forAll({ seed: seeds }, 10, ({ seed }) => {
      const random = createRandom(seed);
      const poses = Array.from({ length: 300 }, (_, i) => ({
        position: [i % 20, random(), Math.floor(i / 20)],
        rotation: randomRotation(random),
      }));
      const survives = poses.map(() => random() < 0.4);
      const [churned, fresh] = [new Level(0), new Level(0)];
      const add = (level, i) => place(level, solid(BOX, [0.5, 0.5, 0.5]), poses[i].position, poses[i].rotation, i + 1);
      const handles = poses.map((_, i) => add(churned, i));
      for (const i of poses.keys()) if (!survives[i]) churned.removeCollider(handles[i]);
      for (const i of [...poses.keys()].reverse()) if (survives[i]) add(fresh, i);
      poses.forEach(({ position }, i) => {
        const [first, second] = [churned, fresh].map(probeOf).map((probe) => {
          const hit = new Hit();
          return [probe.sweep(capsule(0.2, 1), vec(plus(position, [0, 4, 0])), vec([0, -5, 0]), hit), hit];
        });
        expect(first).toEqual(second);
        if (survives[i]) expect(first[0]).toBe(true);
      });
    });
  });
});

test('a mesh whose triangles coincide, or double in size, still builds and blocks', () => {
  const at = (size) => [-size, 0, -size, -size, 0, 2 * size, 2 * size, 0, -size];
  for (const size of [() => 1, (i) => 1e-30 * 2 ** (i % 110)]) {
    const level = new Level(0);
    const positions = Array.from({ length: 5000 }, (_, i) => at(size(i))).flat();
    place(level, meshOf(level, positions), [0, 0, 0], UNTURNED, 1);
    const hit = new Hit();
    expect(probeOf(level).sweep(capsule(0.5, 1), vec([0, 1.5, 0]), vec([0, -2, 0]), hit)).toBe(true);
    expect(hit.fraction).toBeCloseTo(0.5, 4);
  }
});
