// This package, through its build and its public API.
import { addEntity, createWorld } from 'bitecs';
import {
  addCharacter,
  addCollider,
  defineProfile,
  disposeCharacters,
  stepCharacters,
  threadsReady,
  withCharacters,
} from 'bitecs-character';

export async function create({
  meshes,
  tuning,
  capacity,
  collide = false,
  avoid = false,
  pusherEvery = Infinity,
  threads = 1,
  spareEntities = 0,
  transform,
}) {
  const { radius, height, ...settings } = tuning;
  const maxEntities = capacity + meshes.length + spareEntities;
  const world = withCharacters(createWorld(), { maxEntities, threads, transform });
  await threadsReady(world);
  const { Position, Input, FloorState } = world.characters;
  const profile = defineProfile(world, { ...settings, characterCollision: collide, avoidance: avoid });
  const pusher = pusherEvery < Infinity && defineProfile(world, { ...settings, pushesCharacters: true, mass: 500 });
  for (const mesh of meshes) addCollider(world, addEntity(world), { mesh });
  const eids = [];

  return {
    world,
    eids,
    spawn(x, y, z) {
      const pushes = (eids.length + 1) % pusherEvery === 0;
      const options = { position: [x, y, z], radius, height, profile: pushes ? pusher : profile };
      return eids.push(addCharacter(world, addEntity(world), options)) - 1;
    },
    setInput(i, x, z, jump) {
      Input.x[eids[i]] = x;
      Input.z[eids[i]] = z;
      if (jump) Input.jump[eids[i]] = 1;
    },
    step: (seconds) => stepCharacters(world, seconds),
    read(i, out) {
      out.x = Position.x[eids[i]];
      out.y = Position.y[eids[i]];
      out.z = Position.z[eids[i]];
      out.grounded = FloorState.grounded[eids[i]] === 1;
    },
    dispose: () => disposeCharacters(world),
  };
}
