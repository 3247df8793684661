// The files here are compiled and never run. The package's name resolves through `exports` to the built declarations.
import { addEntity, createWorld, Not, query } from 'bitecs';
import {
  addCharacter,
  addCollider,
  addMotionSource,
  addSystem,
  addVolume,
  clearMotionSources,
  defineGoal,
  defineMesh,
  defineMode,
  defineProfile,
  EventType,
  getColliderPose,
  getProfile,
  loadState,
  Mode,
  type QueryHit,
  raycast,
  readEvents,
  saveState,
  setGoal,
  setMode,
  stepCharacters,
  updateCharacters,
  updateGoal,
  withCharacters,
} from 'bitecs-character';
import { vec3 } from 'gl-matrix';
import { expectTypeOf } from 'vitest';

// A world keeps the game's own properties.
const world = withCharacters(createWorld({ score: 0 }), { maxEntities: 100, threads: undefined });
expectTypeOf(stepCharacters(world).score).toEqualTypeOf<number>();
updateCharacters(world, 0.016, (same) => expectTypeOf(same.score).toEqualTypeOf<number>());
// @ts-expect-error maxEntities is required.
withCharacters(createWorld(), {});
// @ts-expect-error This world has not been through withCharacters.
stepCharacters({});

// Components are typed columns, and terms of bitECS queries.
const { Position, FloorState, Collider } = world.characters;
expectTypeOf(Position.x).toExtend<Float64Array>();
expectTypeOf(FloorState.grounded).toExtend<Uint8Array>();
query(world, [Position, Not(Collider)]);
// @ts-expect-error Position has no such column.
Position.w;
// @ts-expect-error A column cannot be replaced.
Position.x = new Float64Array(1);
// @ts-expect-error Hidden components are not public.
world.characters.Last;

// Characters and profiles.
const profile = defineProfile(world, { maxSpeed: 7, walkOffLedges: false });
const eid = addCharacter(world, addEntity(world), { position: vec3.create(), profile });
expectTypeOf(getProfile(world, profile).maxSpeed).toEqualTypeOf<number>();
// @ts-expect-error A character needs a position.
addCharacter(world, eid, { radius: 0.5 });
// @ts-expect-error Vectors are arrays.
addCharacter(world, eid, { position: { x: 0, y: 0, z: 0 } });
// @ts-expect-error There is no such setting.
defineProfile(world, { topSpeed: 7 });
// @ts-expect-error The setting is a number.
defineProfile(world, { maxSpeed: true });

// Colliders, volumes and queries.
const mesh = defineMesh(world, { positions: new Float32Array(9), indices: [0, 1, 2] });
addCollider(world, eid, { mesh, scale: 2, kinematic: true });
addVolume(world, eid, { box: [1, 1, 1], water: true });
expectTypeOf(raycast(world, [0, 1, 0], [0, -1, 0], 9)).toEqualTypeOf<QueryHit | null>();
// @ts-expect-error A collider needs a shape.
addCollider(world, eid, { position: [0, 0, 0] });
// @ts-expect-error A volume cannot be a mesh.
addVolume(world, eid, { mesh });

// An event's type decides its fields.
for (const event of readEvents(world)) {
  if (event.type === EventType.Hit) expectTypeOf(event.collider).toEqualTypeOf<number>();
  // @ts-expect-error Only overlaps name a volume.
  event.volume;
}
expectTypeOf(readEvents(world, EventType.OverlapBegin)[0].volume).toEqualTypeOf<number>();

// A game's own modes and systems.
const climbing = defineMode(world, {
  state: { grip: 1 },
  step(_tools, state) {
    expectTypeOf(state.grip).toExtend<Float64Array>();
    // @ts-expect-error The mode declares no such state.
    state.stamina;
  },
});
setMode(world, eid, climbing);
setMode(world, eid, Mode.Flying);
// @ts-expect-error Modes are not strings.
setMode(world, eid, 'Flying');
addSystem(world, {
  name: 'wind',
  query: [Position],
  after: 'velocity',
  run: (eids) => expectTypeOf(eids).toExtend<Uint32Array>(),
});
// @ts-expect-error There is no such system.
addSystem(world, { name: 'wind', query: [Position], after: 'gravity', run() {} });
// @ts-expect-error A system needs a place in the tick.
addSystem(world, { name: 'wind', query: [Position], run() {} });

// Goals.
const goal = defineGoal(world, { target: eid, stopWithin: 2 });
updateGoal(world, goal, { target: [0, 0, 0] });
setGoal(world, eid, null);
expectTypeOf(readEvents(world, EventType.Arrived)[0].goal).toBeNumber();
// @ts-expect-error A goal needs a target.
defineGoal(world, { stopWithin: 2 });

// Feel.
addVolume(world, 2, { sphere: 1, parent: eid });
addCollider(world, 3, { mesh: { positions: [], materials: [] }, oneWay: true });
addMotionSource(world, eid, { velocity: [1, 0, 0], seconds: 1, curve: [1, 0] });
clearMotionSources(world, eid);
expectTypeOf(getColliderPose(world, 3).rotation).toEqualTypeOf<[number, number, number, number]>();
expectTypeOf(readEvents(world, EventType.MotionEnded)[0].completed).toBeBoolean();
expectTypeOf(readEvents(world, EventType.Jumped)[0].jumps).toBeNumber();
// @ts-expect-error Only a volume has a parent.
addCollider(world, 3, { sphere: 1, parent: eid });

// Saving.
loadState(world, saveState(world, [eid]));
// @ts-expect-error A saved state is bytes.
loadState(world, 'state');
