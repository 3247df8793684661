// Steps one crowd on one thread and on several, from a page's main thread.
import { addEntity, createWorld } from 'bitecs';
import {
  addCharacter,
  addCollider,
  disposeCharacters,
  startProfiler,
  stepCharacters,
  withCharacters,
} from 'bitecs-character';

const SIDE = 55;
const LEAST_TICKS = 60;

/** A square of characters who all press towards a platform in its middle. */
function createCrowd(threads) {
  const world = withCharacters(createWorld(), { maxEntities: SIDE * SIDE + 2, threads });
  const { Input } = world.characters;
  addCollider(world, addEntity(world), { box: [200, 1, 200], position: [0, -0.5, 0] });
  addCollider(world, addEntity(world), { cylinder: { radius: 8, height: 0.6 } });
  for (let i = 0; i < SIDE * SIDE; i++) {
    const [x, z] = [(i % SIDE) - SIDE / 2, Math.floor(i / SIDE) - SIDE / 2];
    const eid = addCharacter(world, addEntity(world), { position: [x, 0.4, z] });
    Input.x[eid] = -x;
    Input.z[eid] = -z;
  }
  return world;
}

async function hashOf({ characters: { Position, Velocity, Rotation } }) {
  const columns = [Position, Velocity, Rotation].flatMap(Object.values);
  const numbers = Float64Array.from(columns.flatMap((column) => [...column]));
  return new Uint8Array(await crypto.subtle.digest('SHA-256', numbers)).join();
}

const sweepTimes = (profiler) =>
  profiler
    .report()
    .systems.find(({ name }) => name === 'sweep-and-slide')
    ?.threads.map(({ mean }) => mean) ?? [0];

window.compareThreads = async (threads) => {
  const worlds = [createCrowd(1), createCrowd(threads)];
  const profiler = startProfiler(worlds[1]);
  for (let sharedTicks = 0; sharedTicks < LEAST_TICKS; ) {
    for (const world of worlds) stepCharacters(world);
    if (sweepTimes(profiler).every((time) => time > 0)) sharedTicks++;
    // Workers start only while the page's own thread is idle.
    await new Promise((resolve) => setTimeout(resolve));
  }
  const result = { hashes: await Promise.all(worlds.map(hashOf)), times: sweepTimes(profiler) };
  worlds.forEach(disposeCharacters);
  return result;
};
