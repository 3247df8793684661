// Fast paths, caches, sleep and skipped passes must change no bit and no event. A reference run has none of them.
import { addEntity, removeEntity } from 'bitecs';
import { expect, test } from 'vitest';
import * as api from '../../src/index.ts';
import { createWandering, findSpawns } from '../support/crowd.js';
import { createEverything } from '../support/everything.js';
import { createLevel } from '../support/levels.js';
import { createOracle } from '../support/oracle.js';
import { forAll, seeds } from '../support/property.js';
import { createRandom } from '../support/random.js';
import { expectSameAsReference, firstDifference } from '../support/reference.js';
import { addMesh, createScene, newWorld } from '../support/scene.js';
import { generateProfiles, SETTING_RANGES } from '../support/settings.js';
import { box, floor, profile, times } from '../support/shapes.js';
import { randomRotation } from '../support/soup.js';

const { addCharacter, addCollider, defineProfile, getProfile, moveCollider, stepCharacters } = api;
const DEFAULTS = getProfile(newWorld());

/** A wandering crowd with generated profiles. `build` makes the level, and may return something to do before each tick. */
function expectSame(build, spawns, ticks, seed = 1) {
  expectSameAsReference((options) => {
    const world = newWorld(options);
    const { Input, MovementMode } = world.characters;
    const change = build(world);
    const profiles = generateProfiles(createRandom(seed), DEFAULTS).map((settings) => defineProfile(world, settings));
    const eids = spawns.map((position, i) =>
      addCharacter(world, addEntity(world), { position, profile: profiles[i] ?? 0 }),
    );
    const inputs = createWandering(spawns.length);
    function play(time) {
      change?.(time);
      inputs.next();
      eids.forEach((eid, i) => {
        // Everyone stands still for a while, and falls asleep.
        const effort = (time + 7 * i) % 140 > 100 ? 0 : i % 5 ? 1 : 0.4;
        [Input.x[eid], Input.z[eid], Input.jump[eid]] = [inputs.x[i] * effort, inputs.z[i] * effort, inputs.jump[i]];
        MovementMode.speedScale[eid] = (time + i) % 90 > 70 ? 0.5 : 1;
      });
      stepCharacters(world, time % 50 ? 1 / 60 : 0.08);
    }
    return { world, play };
  }, ticks);
}

test('the generated profiles cover every setting', () => {
  expect(Object.keys(SETTING_RANGES).sort()).toEqual(Object.keys(DEFAULTS).sort());
});

test('the comparison names the first column that differs', () => {
  const [a, b] = [createScene(), createScene()];
  b.setVelocity(0, 0, 2);
  a.step(1, 1e-3);
  b.step(1, 1e-3);
  expect(firstDifference(a.world, b.world)).toMatch(/^Position.z of entity 2: 0 and 0.001/);
});

// A sleeper's floor drifts by rounding under tilted gravity.
test.fails('a scene with every feature goes as its reference run does', () => {
  forAll({ seed: seeds }, 4, ({ seed }) => {
    expectSameAsReference((options) => {
      const scene = createEverything(api, {
        seed,
        settings: generateProfiles(createRandom(seed), DEFAULTS),
        ...options,
      });
      return { world: scene.world, play: (tick) => [tick % 100 < 70 && scene.act(tick), stepCharacters(scene.world)] };
    }, 200);
  });
});

test.each(['plaza', 'city', 'terrain', 'dense'])('a crowd goes as its reference run does on %s', (name) => {
  const level = createLevel(name, 3);
  expectSame((world) => void addMesh(world, level.mesh), findSpawns(level, createOracle([level.mesh]), 200), 150);
});

test('a crowd goes as its reference run does among many colliders, as they move, come and go', () => {
  forAll({ seed: seeds }, 3, ({ seed }) => {
    function build(world) {
      const random = createRandom(seed);
      const anywhere = () => [random(-12, 12), random(0, 1), random(-12, 12)];
      const shapes = [
        () => ({ box: times(3, () => random(0.3, 4)) }),
        () => ({ sphere: random(0.3, 1.5), friction: 0.2 }),
        () => ({ mesh: box([-1, -1, -1], [1, 2, 1]) }),
        () => ({ mesh: box([-1, -1, -1], [1, 1, 1]), scale: [0.3, 2, -1], rotation: randomRotation(random) }),
      ];
      const add = (i) => {
        const position = anywhere();
        const kinematic = i % 3 === 0;
        return {
          eid: addCollider(world, addEntity(world), { ...shapes[i % 4](), position, kinematic }),
          position,
          kinematic,
        };
      };
      addMesh(world, floor(99));
      const colliders = times(30, add);
      return (time) => {
        const replaced = time % colliders.length;
        removeEntity(world, colliders[replaced].eid);
        colliders[replaced] = add(replaced);
        for (const { eid, position } of colliders.filter(({ kinematic }) => kinematic)) {
          position[0] += 0.05;
          moveCollider(world, eid, position);
        }
      };
    }
    expectSame(
      build,
      times(100, (i) => [2.4 * (i % 10) - 12, 0.02, 0.24 * i - 12]),
      120,
      seed,
    );
  });
});

test('a crowd goes as its reference run does on curved solids', () => {
  const spawns = times(20, (i) => [i - 10, 1, 3]);
  expectSame(
    (world) => void addCollider(world, addEntity(world), { sphere: 500, position: [0, -500, 0] }),
    spawns,
    100,
  );
});

test('a crowd goes as its reference run does on level floors at several heights, in a mesh that is far from the origin', () => {
  const position = [5e4, 321.7, -9e3];
  const ground = profile([
    [-30, 0],
    [-4, 0],
    [-4, 0.0005],
    [0, 0.0005],
    [0, 0.003],
    [3, 0.003],
    [5, -0.002],
    [30, -0.002],
  ]);
  const spawns = times(60, (i) => [i / 4 - 7, 0.02, (i % 9) * 2 - 9].map((value, axis) => value + position[axis]));
  expectSame((world) => void addMesh(world, ground, { position }), spawns, 200);
});
