// A stage that is linked to a Rapier world. It is apart from stage.js, since loading Rapier is slow.
import RAPIER from '@dimforge/rapier3d-simd-compat';
import { onTestFinished } from 'vitest';
import { linkRapier } from '../../src/rapier/index.ts';
import { GRAVITY } from './scene.js';
import { createStage } from './stage.js';

await RAPIER.init();
const { ColliderDesc, RigidBodyDesc } = RAPIER;

/** Adds `physics`, `link` and `body` to a stage. `floor` may also be 'rapier', for a floor that is a fixed body. */
export function createRapierStage({ floor = 'rapier', ...options } = {}) {
  const stage = createStage({ ...options, floor: floor === true });
  const physics = new RAPIER.World({ x: 0, y: -GRAVITY, z: 0 });
  physics.timestep = 1 / stage.hz;
  const link = linkRapier(stage.world, physics);
  stage.afterTick.push(() => physics.step());
  onTestFinished(() => {
    link.unlink();
    physics.free();
  });

  /** `shape` is a box's sizes or a ball's radius. A body without `mass` is fixed. */
  function body(shape, position, mass) {
    const kind = mass ? RigidBodyDesc.dynamic() : RigidBodyDesc.fixed();
    const created = physics.createRigidBody(kind.setTranslation(...position));
    const collider = Array.isArray(shape)
      ? ColliderDesc.cuboid(...shape.map((size) => size / 2))
      : ColliderDesc.ball(shape);
    physics.createCollider(collider.setMass(mass ?? 1), created);
    return created;
  }

  if (floor === 'rapier') body([200, 1, 200], [0, -0.5, 0]);
  return Object.assign(stage, { physics, link, body });
}
