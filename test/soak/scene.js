// One seeded scene of the soak: a closed room full of bad geometry, and characters that are given no peace.
import { addEntity, createWorld, removeEntity } from 'bitecs';
import * as api from 'bitecs-character';
import { Quaternion, Vector3 } from 'three';
import { createOracle } from '../support/oracle.js';
import { createRandom } from '../support/random.js';
import { box, insideOut, mesh, move, profile, times, turn } from '../support/shapes.js';
import { randomRotation, triangleSoup } from '../support/soup.js';

const HALF = 14;
const HEIGHT = 9;
const CROWD = 40;

function merge(meshes) {
  const points = meshes.flatMap(({ positions, indices }) =>
    [...indices].map((i) => [...positions.subarray(3 * i, 3 * i + 3)]),
  );
  return mesh(
    points,
    times(points.length, (i) => i),
  );
}

/** The room's walls have no thickness, and nor has the one at x = 0 that halves it. */
function createLevel(random) {
  const soup = triangleSoup(random, 200, HALF).map((value, i) => (i % 3 === 1 ? Math.abs(value) / 5 : value));
  const blocks = times(24, () => {
    const block = box([0, 0, 0], [random(0.02, 4), random(0.02, 1.5), random(0.02, 4)]);
    const tilted = turn(turn(block, 'x', random() < 0.5 ? 0 : random(0, 90)), 'y', random(0, 90));
    return move(random() < 0.3 ? insideOut(tilted) : tilted, [random(-HALF, HALF), 0, random(-HALF, HALF)]);
  });
  // Strips of unequal tiles, so that corners of one lie on edges of the next.
  const tiles = times(4, (row) =>
    move(
      profile(
        times(row + 2, (i) => [(8 * i) / (row + 1), 0.2]),
        0.5,
      ),
      [2, 0, row],
    ),
  );
  return merge([
    box([-HALF, 0, -HALF], [0, HEIGHT, HALF]),
    insideOut(box([0, 0, -HALF], [HALF, HEIGHT, HALF])),
    { positions: soup, indices: times(soup.length / 3, (i) => i) },
    ...blocks,
    ...tiles,
  ]);
}

/** Plays a scene, and returns its character-steps and its faults. Overlap is judged in one tick of `judgeEvery`. */
export function soak(seed, ticks, judgeEvery = 1) {
  const random = createRandom(seed);
  const pick = (list) => list[Math.floor(random(0, list.length))];
  const rotation = random() < 0.5 ? [0, 0, 0, 1] : randomRotation(random);
  // A navmesh has Y up.
  const modes = Object.values(api.Mode).filter((mode) => mode !== api.Mode.NavWalking || rotation[3] === 1);
  const turned = new Quaternion(...rotation);
  const unturned = turned.clone().invert();
  const scratch = new Vector3();
  const toWorld = (...v) => scratch.fromArray(v).applyQuaternion(turned).toArray();

  const world = api.withCharacters(createWorld(), { maxEntities: CROWD + 19 });
  const { Position, Velocity, Rotation, Input, Capsule, Contacts, MovementMode } = world.characters;
  const level = createLevel(random);
  api.addCollider(world, addEntity(world), { mesh: level, rotation });
  api.addVolume(world, addEntity(world), { sphere: 4, position: toWorld(-7, 0, 7), water: true });
  const slabs = times(2, () => box([-1.5, -0.2, -1], [1.5, 0.2, random(1, 2)]));
  const poseOf = (i, time) => [(i ? 7 : -7) + 3 * Math.sin(time), 1.5 + 1.5 * Math.sin(0.7 * time + i), -6];
  const movers = slabs.map((slab, i) =>
    api.addCollider(world, addEntity(world), {
      mesh: slab,
      kinematic: true,
      position: toWorld(...poseOf(i, 0)),
      rotation,
    }),
  );
  const crates = times(6, () => {
    const [size, at] = [times(3, () => random(0.05, 1)), [random(-HALF, HALF), random(0, 1), random(-HALF, HALF)]];
    const shape =
      random() < 0.5 ? { box: size.map((half) => 2 * half) } : { mesh: box([-1, -1, -1], [1, 1, 1]), scale: size };
    api.addCollider(world, addEntity(world), { ...shape, position: toWorld(...at), rotation });
    return move(
      box(
        size.map((half) => -half),
        size,
      ),
      at,
    );
  });
  // The navmesh keeps the widest capsule off the room's walls, but runs through everything else.
  const lawns = [1 - HALF, 1].map((x) =>
    profile(
      [x, x + HALF - 2].map((side) => [side, 0]),
      HALF - 1,
    ),
  );
  api.setNavMesh(world, merge(lawns));
  const oracle = createOracle([merge([level, ...crates]), ...slabs]);
  for (const i of [0, 1]) oracle.setPose(i + 1, poseOf(i, 0), [0, 0, 0, 1]);

  const profiles = times(4, () =>
    api.defineProfile(world, {
      maxSpeed: random(1, 14),
      stepHeight: random(0, 0.6),
      maxSlopeDegrees: random(20, 65),
      characterCollision: random() < 0.5,
      pushesCharacters: random() < 0.3,
      avoidance: random() < 0.2,
      walkOffLedges: random() < 0.8,
    }),
  );

  function spawn() {
    const radius = random(0.12, 0.7);
    const height = 2 * radius + (random() < 0.1 ? 0 : random(0, 1.6));
    const at = { x: pick([-1, 1]) * random(1, HALF - 1), y: random(0.1, 5), z: random(1 - HALF, HALF - 1) };
    if (oracle.penetration(at.x, at.y - 0.02, at.z, radius + 0.02, height + 0.04) > 0) return spawn();
    const position = toWorld(at.x, at.y, at.z);
    const eid = api.addCharacter(world, addEntity(world), { position, radius, height, profile: pick(profiles) });
    api.setGravity(world, eid, toWorld(0, -random(2, 30), 0));
    return { eid, side: Math.sign(at.x) };
  }

  function pester({ eid }) {
    if (random() < 0.03) [Input.x[eid], Input.y[eid], Input.z[eid]] = toWorld(...times(3, () => random(-1.2, 1.2)));
    if (random() < 0.01) Input.jump[eid] = 1;
    if (random() < 0.003) Input.crouch[eid] ^= 1;
    if (random() < 0.006) api.setMode(world, eid, random() < 0.5 ? api.Mode.Walking : pick(modes));
    if (random() < 0.002)
      api.launch(
        world,
        eid,
        times(3, () => random(-1, 1) * pick([10, 200])),
      );
  }

  function findFault(character, judged) {
    const { eid, side } = character;
    const { x, y, z } = scratch.set(Position.x[eid], Position.y[eid], Position.z[eid]).applyQuaternion(unturned);
    if (!Number.isFinite(x + y + z + Velocity.x[eid] + Velocity.y[eid] + Velocity.z[eid] + Rotation.w[eid]))
      return 'is not finite';
    // One with no mode is told to stay where it is, even in the way of a moving collider, and a nav-walker to ignore the level.
    const exempt = Contacts.stuck[eid] || [api.Mode.None, api.Mode.NavWalking].includes(MovementMode.mode[eid]);
    // Even those never go through a surface as far as their axis.
    const lowest = exempt ? -Capsule.radius[eid] : -0.1;
    const inRoom = x * side > 0 && Math.abs(x) < HALF && Math.abs(z) < HALF && y > lowest && y < HEIGHT;
    if (!inRoom) return `has left its room, for ${[x, y, z]}`;
    if (!judged || exempt || Contacts.crushed[eid]) return;
    const depth = oracle.penetration(x, y, z, Capsule.radius[eid], Capsule.height[eid]);
    if (depth > 0.01) return `is ${depth.toFixed(3)} m deep at ${[x, y, z]}`;
  }

  const characters = times(CROWD, spawn);
  const faults = [];
  for (let tick = 0, time = 0; tick < ticks; tick++) {
    const seconds = random() < 0.02 ? random(0.05, 0.25) : random(0.002, 0.04);
    time += seconds;
    characters.forEach(pester);
    for (const i of [0, 1]) {
      api.moveCollider(world, movers[i], toWorld(...poseOf(i, time)), rotation);
      oracle.setPose(i + 1, poseOf(i, time), [0, 0, 0, 1]);
    }
    api.stepCharacters(world, seconds);
    for (let i = 0; i < CROWD; i++) {
      const fault = findFault(characters[i], tick % judgeEvery === 0);
      if (fault) faults.push(`seed ${seed}, tick ${tick}: entity ${characters[i].eid} ${fault}`);
      if (!fault && random() > 0.002) continue;
      removeEntity(world, characters[i].eid);
      characters[i] = spawn();
    }
  }
  api.disposeCharacters(world);
  return { steps: ticks * CROWD, faults };
}
