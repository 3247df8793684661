// PhysX's PxCapsuleController, from physx-js-webidl.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import loadPhysX from 'physx-js-webidl';
import { createMotor } from './motor.mjs';

// The build refuses to start outside a browser, which it tells by these two globals.
const wasmBinary = readFileSync(createRequire(import.meta.url).resolve('physx-js-webidl/physx-js-webidl.wasm'));
const nodeProcess = process;
globalThis.window = {};
globalThis.process = undefined;
const loading = loadPhysX({ wasmBinary });
globalThis.process = nodeProcess;
delete globalThis.window;
const PhysX = await loading;

const { PHYSICS_VERSION, PxShapeFlagEnum: ShapeFlag } = PhysX;
const tolerances = new PhysX.PxTolerancesScale();
const errors = new PhysX.PxDefaultErrorCallback();
const foundation = PhysX.CreateFoundation(PHYSICS_VERSION, new PhysX.PxDefaultAllocator(), errors);
const physics = PhysX.CreatePhysics(PHYSICS_VERSION, foundation, tolerances);
const material = physics.createMaterial(0.5, 0.5, 0);

const OFFSET = 0.02; // the gap that the other peers keep
const LEAST_MOVE = 1e-4;
const HIT_BELOW = PhysX.PxControllerCollisionFlagEnum.eCOLLISION_DOWN;

/** Fills a PxBoundedData with triples of 32-bit numbers, and returns the address to free. */
function upload(target, triples) {
  const address = PhysX._webidl_malloc(triples.byteLength);
  new triples.constructor(PhysX.HEAPU8.buffer, address, triples.length).set(triples);
  target.data = address;
  target.stride = 12;
  target.count = triples.length / 3;
  return address;
}

function createScene(meshes) {
  const description = new PhysX.PxSceneDesc(tolerances);
  description.filterShader = PhysX.DefaultFilterShader();
  description.cpuDispatcher = PhysX.DefaultCpuDispatcherCreate(0);
  const scene = physics.createScene(description);
  for (const { positions, indices } of meshes) {
    const source = new PhysX.PxTriangleMeshDesc();
    const addresses = [upload(source.points, positions), upload(source.triangles, indices)];
    const cooked = PhysX.CreateTriangleMesh(new PhysX.PxCookingParams(tolerances), source);
    for (const address of addresses) PhysX._webidl_free(address);
    const flags = new PhysX.PxShapeFlags(ShapeFlag.eSCENE_QUERY_SHAPE);
    const actor = physics.createRigidStatic(new PhysX.PxTransform(PhysX.PxIDENTITYEnum.PxIdentity));
    actor.attachShape(physics.createShape(new PhysX.PxTriangleMeshGeometry(cooked), material, true, flags));
    scene.addActor(actor);
  }
  return scene;
}

export function create({ meshes, tuning, capacity, collide = false }) {
  const scene = createScene(meshes);
  const manager = PhysX.CreateControllerManager(scene);
  const half = tuning.height / 2;
  const slope = (tuning.maxSlopeDegrees * Math.PI) / 180;
  const steepestDescent = Math.tan(slope);

  const capsule = new PhysX.PxCapsuleControllerDesc();
  capsule.radius = tuning.radius;
  capsule.height = 2 * (half - tuning.radius);
  capsule.material = material;
  capsule.contactOffset = OFFSET;
  capsule.stepOffset = tuning.stepHeight;
  capsule.slopeLimit = Math.cos(slope);
  capsule.climbingMode = PhysX.PxCapsuleClimbingModeEnum.eCONSTRAINED;
  capsule.nonWalkableMode = PhysX.PxControllerNonWalkableModeEnum.ePREVENT_CLIMBING_AND_FORCE_SLIDING;

  const centre = capsule.position;
  const displacement = new PhysX.PxVec3(0, 0, 0);
  const filters = new PhysX.PxControllerFilters();
  const controllers = [];
  const motor = createMotor(tuning, capacity);
  const { x, y, z, vx, vy, vz, grounded } = motor;

  function centreOf(i) {
    centre.x = x[i];
    centre.y = y[i] + half;
    centre.z = z[i];
    return centre;
  }

  function move(i, dt) {
    // A move looks at every controller in the scene, so characters that ignore each other take turns with one.
    const controller = controllers[collide ? i : 0];
    if (!collide) controller.setPosition(centreOf(i));
    motor.accelerate(i, dt);
    // PhysX does not snap to the floor. Aiming down the steepest slope keeps a walker on it.
    const walking = grounded[i] && vy[i] < 0;
    const sink = walking ? steepestDescent * Math.sqrt(vx[i] * vx[i] + vz[i] * vz[i]) : 0;
    displacement.x = vx[i] * dt;
    displacement.y = (vy[i] - sink) * dt;
    displacement.z = vz[i] * dt;
    const landed = controller.move(displacement, LEAST_MOVE, dt, filters).isSet(HIT_BELOW);
    const end = controller.getPosition();
    motor.settle(i, end.x, end.y - half, end.z, landed, dt);
  }

  return {
    setInput: motor.setInput,
    read: motor.read,
    spawn(px, py, pz) {
      const i = motor.add(px, py, pz);
      if (i > 0 && !collide) return i;
      centreOf(i);
      controllers.push(manager.createController(capsule));
      // Controllers meet through their manager, so the scene need not keep up with their bodies.
      const body = PhysX.SupportFunctions.prototype.PxActor_getShape(controllers[i].getActor(), 0);
      for (const flag of [ShapeFlag.eSIMULATION_SHAPE, ShapeFlag.eSCENE_QUERY_SHAPE]) body.setFlag(flag, false);
      return i;
    },
    step(dt) {
      for (let i = 0; i < motor.count; i++) move(i, dt);
    },
    dispose() {
      manager.release();
      scene.release();
    },
  };
}
