// Rapier's KinematicCharacterController, SIMD build.
import RAPIER from '@dimforge/rapier3d-simd-compat';
import { Quaternion } from 'three';
import { createMotor } from './motor.mjs';

await RAPIER.init();

const OFFSET = 0.02; // the gap that the other peers keep
const STEP_WIDTH = 0.1; // free space wanted on top of a step

export async function create({ meshes, tuning, capacity, collide = false }) {
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const platforms = new Map();
  meshes.forEach(({ positions, indices, kinematic }, index) => {
    const shape = RAPIER.ColliderDesc.trimesh(Float32Array.from(positions), indices);
    // Driven by velocity, because that is what the controller reads to carry a rider.
    const body = kinematic ? world.createRigidBody(RAPIER.RigidBodyDesc.kinematicVelocityBased()) : undefined;
    world.createCollider(shape.setDensity(0), body);
    if (body) platforms.set(index, { body, p: [0, 0, 0], q: new Quaternion() });
  });

  const slope = (tuning.maxSlopeDegrees * Math.PI) / 180,
    half = tuning.height / 2;
  const controller = world.createCharacterController(OFFSET);
  controller.setMaxSlopeClimbAngle(slope);
  controller.setMinSlopeSlideAngle(slope);
  controller.enableAutostep(tuning.stepHeight, STEP_WIDTH, false);
  controller.enableSnapToGround(tuning.stepHeight);

  // Characters that ignore each other share one collider, so a static level needs no world step.
  const capsule = () => RAPIER.ColliderDesc.capsule(half - tuning.radius, tuning.radius);
  const shared = collide ? null : world.createCollider(capsule());
  const colliders = [];
  let stale = true; // whether the broad phase has yet to see some collider

  const motor = createMotor(tuning, capacity),
    { x, y, z, vx, vy, vz, grounded } = motor;
  const v = { x: 0, y: 0, z: 0 },
    turn = new Quaternion();

  function drive({ body, p, q }, dt) {
    const at = body.translation(),
      r = body.rotation();
    body.setLinvel({ x: (p[0] - at.x) / dt, y: (p[1] - at.y) / dt, z: (p[2] - at.z) / dt }, true);
    turn.set(-r.x, -r.y, -r.z, r.w).premultiply(q);
    const sine = Math.hypot(turn.x, turn.y, turn.z);
    const rate = sine > 0 ? (2 * Math.atan(sine / turn.w)) / (sine * dt) : 0;
    body.setAngvel({ x: turn.x * rate, y: turn.y * rate, z: turn.z * rate }, true);
  }

  function place(collider, i) {
    v.x = x[i];
    v.y = y[i] + half;
    v.z = z[i];
    collider.setTranslation(v);
  }

  return {
    setInput: motor.setInput,
    read: motor.read,

    spawn(px, py, pz) {
      colliders.push(shared ?? world.createCollider(capsule().setTranslation(px, py + half, pz)));
      stale ||= collide;
      return motor.add(px, py, pz);
    },

    setPose(index, p, q) {
      const platform = platforms.get(index);
      platform.p = [...p];
      platform.q.fromArray(q);
    },

    step(dt) {
      world.timestep = dt;
      if (stale) world.step();
      stale = false;
      for (const platform of platforms.values()) drive(platform, dt);
      for (let i = 0; i < motor.count; i++) {
        motor.accelerate(i, dt);
        if (shared) place(shared, i);
        const fall = grounded[i] && vy[i] < 0 ? 0 : vy[i]; // pressing into the floor makes it stall
        v.x = vx[i] * dt;
        v.y = fall * dt;
        v.z = vz[i] * dt;
        controller.computeColliderMovement(colliders[i], v);
        controller.computedMovement(v);
        motor.settle(i, x[i] + v.x, y[i] + v.y, z[i] + v.z, controller.computedGrounded(), dt);
        if (collide) place(colliders[i], i);
      }
      if (collide || platforms.size > 0) world.step();
    },

    dispose: () => world.free(),
  };
}
