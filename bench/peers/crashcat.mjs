// crashcat's kinematic character controller, which is plain JavaScript.
import {
  addBroadphaseLayer,
  addObjectLayer,
  broadphase,
  capsule,
  createWorld,
  createWorldSettings,
  filter,
  kcc,
  MotionType,
  registerAll,
  rigidBody,
  triangleMesh,
} from 'crashcat';
import { createMotor } from './motor.mjs';

registerAll();

export function create({ meshes, tuning, capacity, collide = false }) {
  const { radius, height, stepHeight, maxSlopeDegrees } = tuning;
  const layout = createWorldSettings();
  const [levelLayer, characterLayer] = [0, 1].map(() => addObjectLayer(layout, addBroadphaseLayer(layout)));
  const world = createWorld(layout);
  for (const { positions, indices } of meshes) {
    const shape = triangleMesh.create({ positions: [...positions], indices: [...indices] });
    rigidBody.create(world, { shape, objectLayer: levelLayer, motionType: MotionType.STATIC });
  }

  const shape = capsule.create({ radius, halfHeightOfCylinder: height / 2 - radius });
  const settings = {
    shape,
    shapeOffset: [0, height / 2 - kcc.DEFAULT_KCC_SETTINGS.characterPadding, 0], // it adds the padding back
    supportingVolumePlane: [0, 1, 0, -radius],
    maxSlopeAngle: (maxSlopeDegrees * Math.PI) / 180,
    ...(collide && { innerRigidBody: { shape, objectLayer: characterLayer } }),
  };
  const stepping = {
    ...kcc.createDefaultUpdateSettings(),
    walkStairsStepUp: [0, stepHeight, 0],
    stickToFloorStepDown: [0, -stepHeight, 0],
  };
  const gravity = [0, -tuning.gravity, 0];
  const everything = filter.create(world.settings.layers);
  const motor = createMotor(tuning, capacity);
  const characters = [];

  function move(i, dt) {
    const character = characters[i];
    motor.accelerate(i, dt);
    character.linearVelocity[0] = motor.vx[i];
    character.linearVelocity[1] = motor.vy[i];
    character.linearVelocity[2] = motor.vz[i];
    kcc.update(world, character, dt, gravity, stepping, undefined, everything);
    const { position, ground } = character;
    motor.settle(i, position[0], position[1], position[2], ground.state === kcc.GroundState.ON_GROUND, dt);
  }

  return {
    setInput: motor.setInput,
    read: motor.read,
    spawn(x, y, z) {
      characters.push(kcc.create(settings, [x, y, z], [0, 0, 0, 1]));
      kcc.add(world, characters.at(-1));
      return motor.add(x, y, z);
    },
    step(dt) {
      for (let i = 0; i < motor.count; i++) move(i, dt);
      // Nothing is simulated, so it is spared the rest of a world step.
      if (collide) broadphase.optimize(world.broadphase);
    },
    dispose() {},
  };
}
