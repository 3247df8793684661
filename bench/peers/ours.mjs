// This package, through its build and its public API.
import { addEntity, createWorld } from 'bitecs';
import {
  addCharacter,
  addCollider,
  defineProfile,
  disposeCharacters,
  stepCharacters,
  withCharacters,
} from 'bitecs-character';

export function create({ meshes, tuning: { radius, height, ...settings }, capacity, collide = false }) {
  const world = withCharacters(createWorld(), { maxEntities: capacity + meshes.length });
  const { Position, Input, FloorState } = world.characters;
  const profile = defineProfile(world, { ...settings, characterCollision: collide });
  for (const mesh of meshes) addCollider(world, addEntity(world), { mesh });
  const eids = [];

  return {
    spawn: (x, y, z) =>
      eids.push(addCharacter(world, addEntity(world), { position: [x, y, z], radius, height, profile })) - 1,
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
