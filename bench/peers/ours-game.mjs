// This package as a whole game on `city` uses it: after a menu scene, with triggers, water, lifts, a system of the
// game's own, the frame loop and the game's own transform.
import { addEntity } from 'bitecs';
import { addCollider, addSystem, addVolume, moveCollider, updateCharacters } from 'bitecs-character';
import { createRandom } from '../../test/support/random.js';
import { create as createBare } from './ours.mjs';

const TRIGGERS = 200;
const LIFTS = 50;
const SPARE_ENTITIES = TRIGGERS + LIFTS + 2;

async function showMenu(tuning) {
  const menu = await createBare({ meshes: [], tuning, capacity: 1, collide: true, spareEntities: 1 });
  addCollider(menu.world, addEntity(menu.world), { box: [20, 1, 20], position: [0, -0.5, 0] });
  menu.setInput(menu.spawn(0, 0.5, 0), 0.2, 0, false);
  for (let frame = 0; frame < 300; frame++) updateCharacters(menu.world, 1 / 60);
  menu.dispose();
}

/** Returns a function that moves the lifts and the aura to where they are at a time. */
function furnish(world) {
  const random = createRandom(5);
  const volume = (options) => addVolume(world, addEntity(world), options);
  for (let i = 0; i < TRIGGERS; i++) volume({ sphere: 2, position: [random(-120, 120), 1, random(-120, 120)] });
  volume({ box: [6, 4, 6], water: true });
  const aura = volume({ sphere: 4, position: [0, 1, 0] });
  const crossings = Array.from({ length: LIFTS }, (_, i) => [25 * (i % 9) - 100, 25 * Math.floor(i / 9) - 75]);
  const lifts = crossings.map(([x, z]) =>
    addCollider(world, addEntity(world), { box: [3, 0.2, 3], position: [x, 0.1, z], kinematic: true }),
  );
  return (time) => {
    for (const [i, [x, z]] of crossings.entries()) moveCollider(world, lifts[i], [x, 2.1 - 2 * Math.cos(time), z]);
    moveCollider(world, aura, [3 * time, 1, 0]);
  };
}

export async function create(options) {
  await showMenu(options.tuning);
  const rows = options.capacity + options.meshes.length + SPARE_ENTITIES + 1;
  const position = { x: new Float32Array(rows), y: new Float32Array(rows), z: new Float32Array(rows) };
  const bare = await createBare({ ...options, spareEntities: SPARE_ENTITIES, transform: { position } });
  const { world } = bare;
  const { Velocity } = world.characters;
  const animate = furnish(world);
  addSystem(world, {
    name: 'wind',
    query: [Velocity],
    after: 'velocity',
    run(eids, seconds) {
      for (let i = 0; i < eids.length; i++) Velocity.x[eids[i]] += 0.01 * seconds[eids[i]];
    },
  });
  let time = 0;
  function step(seconds) {
    time += seconds;
    animate(time);
    updateCharacters(world, seconds);
  }
  return { ...bare, step };
}
