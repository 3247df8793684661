// Most walkers are moved by the quick code in systems/plain. A game's own system may come between any two passes, so its
// characters never are, which gives the same scene a slow and obvious run to compare with.
import { addEntity, removeEntity } from 'bitecs';
import { expect, test } from 'vitest';
import {
  addCharacter,
  addCollider,
  addSystem,
  defineProfile,
  moveCollider,
  readEvents,
  saveState,
  stepCharacters,
} from '../src/index.ts';
import { createWandering, findSpawns } from './support/crowd.js';
import { createLevel } from './support/levels.js';
import { createOracle } from './support/oracle.js';
import { forAll, seeds } from './support/property.js';
import { createRandom } from './support/random.js';
import { addMesh, internals, newWorld } from './support/scene.js';
import { box, floor, profile, times } from './support/shapes.js';
import { randomRotation } from './support/soup.js';

const SETTINGS = [
  {},
  { characterCollision: false },
  { keepSpeed: true },
  { minSlideDegrees: 20, minAnalogSpeed: 3 },
  { maxSlides: 0, hitEvents: false },
  { catchAirDegrees: 10, constantSpeedOnSlopes: true },
  { walkOffLedges: false, perchThreshold: 0.1 },
  { maxSpeed: 14, stepHeight: 0.1, maxSlopeDegrees: 70, avoidance: true },
];

/** Returns a function that runs a tick and gives its outcome. `build` may return something to do before each. */
function start(build, spawns, slow) {
  const world = newWorld();
  const { Input, Position, MovementMode } = world.characters;
  const change = build(world);
  const profiles = SETTINGS.map((settings) => defineProfile(world, settings));
  const eids = spawns.map((position, i) =>
    addCharacter(world, addEntity(world), { position, profile: profiles[i % 3 ? i % 8 : 0] }),
  );
  if (slow) {
    addSystem(world, { name: 'nothing', query: [Position], after: 'velocity', run() {} });
    Object.defineProperty(internals(world).sim.mover.probe, 'cache', { get: () => -1, set() {} });
  }
  const inputs = createWandering(spawns.length);
  return (time) => {
    change?.(time);
    inputs.next();
    eids.forEach((eid, i) => {
      const effort = i % 5 ? 1 : 0.4;
      [Input.x[eid], Input.z[eid], Input.jump[eid]] = [inputs.x[i] * effort, inputs.z[i] * effort, inputs.jump[i]];
      MovementMode.speedScale[eid] = (time + i) % 90 > 70 ? 0.5 : 1;
    });
    stepCharacters(world, time % 50 ? 1 / 60 : 0.08);
    return { state: Buffer.from(saveState(world)), events: JSON.stringify(readEvents(world)) };
  };
}

function expectSame(build, spawns, ticks) {
  const [quick, slow] = [false, true].map((isSlow) => start(build, spawns, isSlow));
  for (let time = 0; time < ticks; time++) {
    const [a, b] = [quick(time), slow(time)];
    expect(a.state.equals(b.state), `the state after tick ${time}`).toBe(true);
    expect(a.events).toBe(b.events);
  }
}

test.each(['plaza', 'city', 'terrain', 'dense'])('the shortcuts change no bit and no event on %s', (name) => {
  const level = createLevel(name, 3);
  expectSame((world) => void addMesh(world, level.mesh), findSpawns(level, createOracle([level.mesh]), 200), 150);
});

test('nor among many colliders, as they move, come and go', () => {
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
    );
  });
});

test('nor on curved solids', () => {
  const spawns = times(20, (i) => [i - 10, 1, 3]);
  expectSame(
    (world) => void addCollider(world, addEntity(world), { sphere: 500, position: [0, -500, 0] }),
    spawns,
    100,
  );
});

test('nor on level floors at several heights, in a mesh that is far from the origin', () => {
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
