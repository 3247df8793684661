import { execFileSync } from 'node:child_process';
import { addEntity } from 'bitecs';
import { expect, test } from 'vitest';
import { addCharacter, stepCharacters, updateProfile } from '../../../src/index.ts';
import { createWandering, findSpawns } from '../../support/crowd.js';
import { createLevel } from '../../support/levels.js';
import { createOracle, findFault } from '../../support/oracle.js';
import { forAll, seeds } from '../../support/property.js';
import { createRandom } from '../../support/random.js';
import { addMesh, HEIGHT, internals, newWorld, RADIUS, row } from '../../support/scene.js';
import { floor, stairs, times } from '../../support/shapes.js';
import { triangleSoup } from '../../support/soup.js';

/** Spawns a crowd in the given order, and returns a function that runs a tick and gives everyone's state. */
function wander(
  meshes,
  spawns,
  { order = [...spawns.keys()], resting = () => false, collide = false, ...options } = {},
) {
  const world = newWorld(options);
  updateProfile(world, 0, { characterCollision: collide });
  for (const mesh of meshes) addMesh(world, mesh);
  const eids = [];
  for (const i of order) eids[i] = addCharacter(world, addEntity(world), { position: spawns[i] });
  const { Input, Position, Velocity, Rotation, FloorState, Contacts } = world.characters;
  const inputs = createWandering(spawns.length);
  // A character's id depends on the order in which they were added.
  const nameOf = (eid) => (eids.includes(eid) ? `character ${eids.indexOf(eid)}` : eid);
  const { wall: _wall, ...restOfContacts } = Contacts;
  const { collider: _collider, ...restOfFloor } = FloorState;
  const tick = (time) => {
    inputs.next();
    eids.forEach((eid, i) => {
      const effort = resting(i, time) ? 0 : 1;
      Input.x[eid] = inputs.x[i] * effort;
      Input.z[eid] = inputs.z[i] * effort;
      Input.jump[eid] = inputs.jump[i] * effort;
    });
    stepCharacters(world);
    return eids.map((eid) => ({
      ...row(Position, eid),
      stuck: Contacts.stuck[eid],
      wall: nameOf(Contacts.wall[eid]),
      floor: nameOf(FloorState.collider[eid]),
      rest: [Velocity, Rotation, restOfFloor, restOfContacts]
        .flatMap((component) => Object.values(row(component, eid)))
        .join(),
    }));
  };
  return { world, tick };
}

function expectNoFaults(meshes, spawns, ticks) {
  const oracle = createOracle(meshes);
  const { tick } = wander(meshes, spawns);
  let before = spawns.map(([x, y, z]) => ({ x, y, z }));
  for (let time = 0; time < ticks; time++) {
    const now = tick(time);
    const faults = now.map((place, i) => (place.stuck ? 'stuck' : findFault(oracle, RADIUS, HEIGHT, before[i], place)));
    expect(faults.filter(Boolean)).toEqual([]);
    before = now;
  }
}

function soupScene(seed, count) {
  const random = createRandom(seed);
  const positions = triangleSoup(random, 500, 9).map((value, i) => (i % 3 === 1 ? value / 4 : value));
  const meshes = [floor(), { positions, indices: Uint32Array.from(times(positions.length / 3, (i) => i)) }];
  const oracle = createOracle(meshes);
  const spawns = times(8 * count, () => [random(-8, 8), random(0.1, 3), random(-8, 8)]);
  return { meshes, spawns: spawns.filter((at) => oracle.penetration(...at, RADIUS, HEIGHT) === 0).slice(0, count) };
}

test.each(['city', 'dense'])('a crowd on %s never penetrates or tunnels', (name) => {
  const level = createLevel(name, 7);
  expectNoFaults([level.mesh], findSpawns(level, createOracle([level.mesh]), 150), 200);
});

test('nor does a crowd in a soup of triangles', () => {
  forAll({ seed: seeds }, 4, ({ seed }) => {
    const { meshes, spawns } = soupScene(seed, 50);
    expectNoFaults(meshes, spawns, 200);
  });
});

test('the order of entities, sleeping and the collision caches change no bit', () => {
  forAll({ seed: seeds }, 4, ({ seed }) => {
    const { meshes, spawns } = soupScene(seed, 40);
    meshes.push(stairs(5, 0.2, 0.3));
    const resting = (i, time) => (time + 7 * i) % 100 > 40;
    const usual = wander(meshes, spawns, { resting, collide: seed % 2 === 0 });
    const plain = wander(meshes, spawns, {
      resting,
      collide: seed % 2 === 0,
      order: [...spawns.keys()].reverse(),
      reference: true,
    });
    let sleepers = 0;
    for (let time = 0; time < 250; time++) {
      expect(usual.tick(time)).toEqual(plain.tick(time));
      sleepers += internals(usual.world).components.Last.sleepVersion.filter(Boolean).length;
    }
    expect(sleepers).toBeGreaterThan(1000);
  });
});

test('a steady tick allocates nothing per character', () => {
  // Code that awaits the optimiser boxes its numbers. On one thread, that wait does not depend on the machine's load.
  const script = ['--single-threaded', 'test/support/allocation.js'];
  const bytesPerStep = Number(execFileSync(process.execPath, script, { encoding: 'utf8' }));
  // One boxed number for each character would be 16.
  expect(bytesPerStep).toBeLessThan(1);
});
