// Jolt's CharacterVirtual.ExtendedUpdate. The multithread build is the only one shipped with SIMD.
import initJolt from 'jolt-physics/wasm-multithread';
import { createMotor } from './motor.mjs';

const Jolt = await initJolt();

const LEVEL = 0,
  CHARACTER = 1; // object layers, each with its own broad-phase layer

function createEngine(maxBodies, collide) {
  const pairs = new Jolt.ObjectLayerPairFilterTable(2),
    trees = new Jolt.BroadPhaseLayerInterfaceTable(2, 2);
  pairs.EnableCollision(LEVEL, CHARACTER);
  if (collide) pairs.EnableCollision(CHARACTER, CHARACTER);
  for (const layer of [LEVEL, CHARACTER]) trees.MapObjectToBroadPhaseLayer(layer, new Jolt.BroadPhaseLayer(layer));
  const settings = new Jolt.JoltSettings();
  settings.mMaxBodies = maxBodies;
  settings.mMaxWorkerThreads = 0; // characters update on the calling thread either way
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = trees;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(trees, 2, pairs, 2);
  const engine = new Jolt.JoltInterface(settings);
  Jolt.destroy(settings);
  return engine;
}

function createMeshShape({ positions, indices }) {
  const vertices = new Jolt.VertexList(),
    triangles = new Jolt.IndexedTriangleList();
  const materials = new Jolt.PhysicsMaterialList(),
    vertex = new Jolt.Float3(0, 0, 0),
    triangle = new Jolt.IndexedTriangle(0, 0, 0, 0);
  vertices.reserve(positions.length / 3);
  triangles.reserve(indices.length / 3);
  for (let i = 0; i < positions.length; i += 3) {
    vertex.x = positions[i];
    vertex.y = positions[i + 1];
    vertex.z = positions[i + 2];
    vertices.push_back(vertex);
  }
  for (let i = 0; i < indices.length; i += 3) {
    for (let corner = 0; corner < 3; corner++) triangle.set_mIdx(corner, indices[i + corner]);
    triangles.push_back(triangle);
  }
  const settings = new Jolt.MeshShapeSettings(vertices, triangles, materials),
    result = settings.Create();
  if (result.HasError()) throw new Error(result.GetError().c_str());
  const shape = result.Get();
  shape.AddRef();
  result.Clear();
  for (const object of [settings, vertices, triangles, materials, vertex, triangle]) Jolt.destroy(object);
  return shape;
}

export async function create({ meshes, tuning, capacity, collide = false }) {
  const engine = createEngine(meshes.length + (collide ? capacity : 0), collide);
  const system = engine.GetPhysicsSystem(),
    bodies = system.GetBodyInterface(),
    allocator = engine.GetTempAllocator();
  const owned = [],
    own = (object) => owned[owned.push(object) - 1];
  const vector = own(new Jolt.Vec3(0, 0, 0)),
    point = own(new Jolt.RVec3(0, 0, 0));
  const identity = own(new Jolt.Quat(0, 0, 0, 1)),
    rotation = own(new Jolt.Quat(0, 0, 0, 1));

  const platforms = new Map();
  meshes.forEach((mesh, index) => {
    const shape = createMeshShape(mesh),
      type = mesh.kinematic ? Jolt.EMotionType_Kinematic : Jolt.EMotionType_Static;
    const settings = new Jolt.BodyCreationSettings(shape, point, identity, type, LEVEL);
    settings.mOverrideMassProperties = Jolt.EOverrideMassProperties_MassAndInertiaProvided; // a mesh has no mass
    settings.mMassPropertiesOverride.mMass = 1;
    settings.mAllowSleeping = false;
    const body = bodies.CreateBody(settings);
    bodies.AddBody(body.GetID(), mesh.kinematic ? Jolt.EActivation_Activate : Jolt.EActivation_DontActivate);
    if (mesh.kinematic) platforms.set(index, { body, p: [0, 0, 0], q: [0, 0, 0, 1] });
    Jolt.destroy(settings);
    shape.Release();
  });
  system.OptimizeBroadPhase();

  const half = tuning.height / 2,
    settings = own(new Jolt.CharacterVirtualSettings());
  settings.mShape = new Jolt.CapsuleShape(half - tuning.radius, tuning.radius);
  settings.mShapeOffset.Set(0, half - settings.mCharacterPadding, 0); // Jolt lifts the shape by its padding
  settings.mMaxSlopeAngle = (tuning.maxSlopeDegrees * Math.PI) / 180;
  vector.Set(0, 1, 0);
  settings.mSupportingVolume = own(new Jolt.Plane(vector, -tuning.radius));
  if (collide) {
    // Inner bodies go through the broad phase; CharacterVsCharacterCollisionSimple tests every pair.
    settings.mInnerBodyShape = settings.mShape;
    settings.mInnerBodyLayer = CHARACTER;
  }

  const update = own(new Jolt.ExtendedUpdateSettings()),
    gravity = own(new Jolt.Vec3(0, -tuning.gravity, 0));
  update.mWalkStairsStepUp.Set(0, tuning.stepHeight, 0);
  update.mWalkStairsStepForwardTest *= tuning.radius / 0.35;
  update.mStickToFloorStepDown.Set(0, -tuning.stepHeight, 0);
  const treeFilter = own(new Jolt.DefaultBroadPhaseLayerFilter(engine.GetObjectVsBroadPhaseLayerFilter(), CHARACTER));
  const layerFilter = own(new Jolt.DefaultObjectLayerFilter(engine.GetObjectLayerPairFilter(), CHARACTER));
  const bodyFilter = own(new Jolt.BodyFilter()),
    shapeFilter = own(new Jolt.ShapeFilter());

  const characters = [],
    ON_GROUND = Jolt.EGroundState_OnGround;
  const motor = createMotor(tuning, capacity),
    { vx, vy, vz, grounded } = motor;
  const carryX = new Float64Array(capacity),
    carryZ = new Float64Array(capacity); // ground velocity, kept in the air

  return {
    setInput: motor.setInput,
    read: motor.read,

    spawn(x, y, z) {
      point.Set(x, y, z);
      characters.push(new Jolt.CharacterVirtual(settings, point, identity, system));
      return motor.add(x, y, z);
    },

    setPose(index, p, q) {
      Object.assign(platforms.get(index), { p: [...p], q: [...q] });
    },

    step(dt) {
      for (const { body, p, q } of platforms.values()) {
        point.Set(...p);
        rotation.Set(...q);
        body.MoveKinematic(point, rotation, dt);
      }
      for (let i = 0; i < motor.count; i++) {
        const character = characters[i];
        motor.accelerate(i, dt);
        // Jolt's sample stops idle sliding with a contact listener; leaving out gravity does so without callbacks.
        const fall = grounded[i] && vy[i] < 0 && vx[i] === 0 && vz[i] === 0 ? 0 : vy[i];
        if (grounded[i] && platforms.size > 0) {
          character.UpdateGroundVelocity();
          const ground = character.GetGroundVelocity();
          carryX[i] = ground.GetX();
          carryZ[i] = ground.GetZ();
          vector.Set(vx[i] + carryX[i], fall + ground.GetY(), vz[i] + carryZ[i]);
        } else vector.Set(vx[i] + carryX[i], fall, vz[i] + carryZ[i]);
        character.SetLinearVelocity(vector);
        character.ExtendedUpdate(dt, gravity, update, treeFilter, layerFilter, bodyFilter, shapeFilter, allocator);
        const at = character.GetPosition();
        motor.settle(i, at.GetX(), at.GetY(), at.GetZ(), character.GetGroundState() === ON_GROUND, dt);
      }
      if (collide || platforms.size > 0) engine.Step(dt, 1); // moves platforms and refits the broad phase
    },

    dispose() {
      for (const object of [...characters, ...owned, engine]) Jolt.destroy(object);
    },
  };
}
