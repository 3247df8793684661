import { createWorld, query } from 'bitecs';
import { addCollider, withCharacters } from 'bitecs-character';
import {
  addObjectCollider,
  CharacterHelper,
  takeRootMotion,
  trianglesOf,
  writeInstances,
} from 'bitecs-character/three';
import { AnimationClip, Group, InstancedMesh, Mesh, Scene } from 'three';

const world = withCharacters(createWorld(), { maxEntities: 100 });
const characters = query(world, [world.characters.Position]);

addObjectCollider(world, 1, new Group(), { kinematic: true, filter: (mesh) => mesh.visible });
addCollider(world, 1, { mesh: trianglesOf(new Group()) });
writeInstances(world, new InstancedMesh(undefined, undefined, 9), characters, { fit: { radius: 0.35, height: 1.8 } });
new Scene().add(new CharacterHelper());
takeRootMotion(new Group(), new AnimationClip(), 'Hips', { turn: true }).move(world, 1, 0, 0.1);
// @ts-expect-error The object gives the pose.
addObjectCollider(world, 1, new Group(), { position: [0, 0, 0] });
// @ts-expect-error A plain mesh has no instances.
writeInstances(world, new Mesh(), characters);
