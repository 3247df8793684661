// Rigid bodies in Rapier, which characters push and stand on.
import RAPIER from '@dimforge/rapier3d-simd-compat';
import { linkRapier } from 'bitecs-character/rapier';
import { trianglesOf } from 'bitecs-character/three';
import { Group, Quaternion, Vector3 } from 'three';
import { block, meshOf } from './shapes.js';

await RAPIER.init();

/** Metres. */
const HALF = 0.55;
/** Kilograms. */
const MASS = 25;

export function createCrates(world, level) {
  const physics = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  if (level.crates.length > 0) {
    const { positions, indices } = trianglesOf(level.solid);
    physics.createCollider(RAPIER.ColliderDesc.trimesh(Float32Array.from(positions), indices));
  }
  // Characters have the level already, so they need only what has a body.
  const link = linkRapier(world, physics, { mirror: (collider) => collider.parent() !== null });
  const object = new Group();
  const crates = level.crates.map(([x, y, z]) => {
    const body = physics.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y + HALF, z));
    physics.createCollider(RAPIER.ColliderDesc.cuboid(HALF, HALF, HALF).setMass(MASS), body);
    const mesh = createModel();
    object.add(mesh);
    return { body, mesh, before: poseOf(body), now: poseOf(body) };
  });

  return {
    object,

    step(seconds) {
      physics.timestep = seconds;
      physics.step();
      for (const crate of crates) [crate.before, crate.now] = [crate.now, poseOf(crate.body)];
    },

    draw(fraction) {
      for (const { mesh, before, now } of crates) {
        mesh.position.lerpVectors(before.position, now.position, fraction);
        mesh.quaternion.slerpQuaternions(before.rotation, now.rotation, fraction);
      }
    },

    dispose() {
      link.unlink();
      physics.free();
    },
  };
}

function poseOf(body) {
  const { x, y, z, w } = body.rotation();
  return { position: new Vector3().copy(body.translation()), rotation: new Quaternion(x, y, z, w) };
}

/** Planks, with a darker batten along each edge. */
function createModel() {
  const [inner, batten] = [HALF - 0.04, 0.16];
  const parts = [block([-inner, -inner, -inner], [inner, inner, inner], 0xe8bb7a)];
  for (const a of [-HALF, HALF - batten]) {
    for (const b of [-HALF, HALF - batten]) {
      parts.push(
        block([a, -HALF, b], [a + batten, HALF, b + batten], 0xb57f4a),
        block([-HALF, a, b], [HALF, a + batten, b + batten], 0xb57f4a),
        block([a, b, -HALF], [a + batten, b + batten, HALF], 0xb57f4a),
      );
    }
  }
  return meshOf(parts);
}
