// Long runs of large crowds, on the built package, where they are several times quicker than under the test runner.
// Prints what happened in the scene that is named: node test/support/dense-scenes.js door
import { addEntity, createWorld } from 'bitecs';
import { addCharacter, addCollider, defineProfile, stepCharacters, withCharacters } from 'bitecs-character';
import { createOracle } from './oracle.js';
import { box, floor, times } from './shapes.js';

const RING = times(500, (i) => [70 * Math.cos((i * Math.PI) / 250), 70 * Math.sin((i * Math.PI) / 250)]);
const heading = (i) => (i % 2 ? -1 : 1);

/** `goal` gives where a character is making for, and `isDone` whether it need go no further. */
const SCENES = {
  pile: { starts: times(1000, () => [0, 0]), ticks: 1500, isDone: () => false },
  cornered: {
    starts: times(200, () => [0, 0]),
    walls: [box([-30, 0, 1], [30, 3, 2]), box([1, 0, -30], [2, 3, 30])],
    ticks: 1800,
    isDone: () => false,
  },
  door: {
    starts: times(1000, (i) => [-1 - 0.8 * (i % 25), 0.8 * Math.floor(i / 25) - 15.7]),
    walls: [box([0, 0, 1], [0.3, 3, 90]), box([0, 0, -90], [0.3, 3, -1])],
    goal: (x, _z, i) => (x < 1.5 ? [x < 0 ? 0.6 : 9, 0] : [40 + 2 * Math.floor(i / 50), 2 * (i % 50) - 50]),
    isDone: (x) => x > 0.3,
    ticks: 15_000,
  },
  circle: {
    starts: RING,
    settings: { avoidance: true },
    goal: (_x, _z, i) => [-RING[i][0], -RING[i][1]],
    isDone: (x, z, i) => Math.hypot(x + RING[i][0], z + RING[i][1]) < 0.5,
    ticks: 7200,
  },
  corridor: {
    starts: times(200, (i) => [-heading(i) * (3 + 1.2 * Math.floor(i / 8)), (Math.floor(i / 2) % 4) - 1.5]),
    walls: [box([-499, 0, 2.5], [499, 3, 3]), box([-499, 0, -3], [499, 3, -2.5])],
    settings: { avoidance: true },
    goal: (x, z, i) => [x + heading(i), z],
    isDone: (x, _z, i) => x * heading(i) > 33,
    ticks: 3600,
  },
};

const { starts, walls = [], settings, goal, isDone, ticks } = SCENES[process.argv[2]];
const world = withCharacters(createWorld(), { maxEntities: starts.length + 9 });
const profile = defineProfile(world, settings);
const eids = starts.map(([x, z]) => addCharacter(world, addEntity(world), { position: [x, 0.01, z], profile }));
const meshes = [floor(500), ...walls];
for (const mesh of meshes) addCollider(world, addEntity(world), { mesh });
const oracle = createOracle(meshes);
const { Position, Input, Contacts } = world.characters;

function overlap() {
  let nearest = Infinity;
  for (const a of eids) {
    for (let b = eids[0]; b < a; b++)
      nearest = Math.min(nearest, (Position.x[a] - Position.x[b]) ** 2 + (Position.z[a] - Position.z[b]) ** 2);
  }
  return 0.7 - Math.sqrt(nearest);
}

const result = { ticks: 0, left: eids.length, overlap: 0, penetration: 0, fastest: 0, trembles: 0 };
const [lastX, lastZ] = times(2, () => new Float64Array(Position.x.length));
for (; result.ticks < ticks && result.left > 0; result.ticks++) {
  for (let i = 0; goal && i < eids.length; i++) {
    const [x, z] = [Position.x[eids[i]], Position.z[eids[i]]];
    const [goalX, goalZ] = goal(x, z, i);
    const distance = Math.max(Math.sqrt((goalX - x) ** 2 + (goalZ - z) ** 2), 1);
    Input.x[eids[i]] = (goalX - x) / distance;
    Input.z[eids[i]] = (goalZ - z) / distance;
  }
  stepCharacters(world);
  result.left = eids.filter((eid, i) => !isDone(Position.x[eid], Position.z[eid], i)).length;
  for (const eid of eids) {
    const [x, z] = [Contacts.velocityX[eid] / 60, Contacts.velocityZ[eid] / 60];
    // A tremble is a move of over 5 mm that the next tick takes back.
    if (x * lastX[eid] + z * lastZ[eid] < -(0.005 ** 2)) result.trembles++;
    result.fastest = Math.max(result.fastest, 60 * Math.sqrt(x * x + z * z));
    [lastX[eid], lastZ[eid]] = [x, z];
  }
  if (result.ticks % 100 !== 99) continue;
  result.overlap = Math.max(result.overlap, overlap());
  for (const eid of eids)
    result.penetration = Math.max(
      result.penetration,
      oracle.penetration(Position.x[eid], Position.y[eid], Position.z[eid], 0.35, 1.8),
    );
}
console.log(
  JSON.stringify({ ...result, trembles: result.trembles / result.ticks / eids.length, finalOverlap: overlap() }),
);
