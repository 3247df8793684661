// A world with one character, driven through the public API.
import { addEntity, createWorld } from 'bitecs';
import { addCharacter, addCollider, defineProfile, stepCharacters, withCharacters } from '../../src/index.ts';
import { floor } from './shapes.js';

export const TICK = 1 / 60;
export const SKIN = 0.01;
export const RADIUS = 0.35;
export const HEIGHT = 1.8;
export const GRAVITY = 9.81;
export const JUMP_SPEED = 4.2;

export const newWorld = (options) => withCharacters(createWorld(), { maxEntities: 400, ...options });

export const addMesh = (world, { positions, indices, kinematic }, options) =>
  addCollider(world, addEntity(world), { mesh: { positions, indices }, kinematic, ...options });

export const row = (component, eid) =>
  Object.fromEntries(Object.entries(component).map(([field, column]) => [field, column[eid]]));

export const internals = (world) => world[Symbol.for('bitecs-character')];

export function createScene({ meshes = [floor()], position = [0, SKIN, 0], profile, options, ...character } = {}) {
  const world = newWorld(options);
  const colliders = meshes.map((mesh) => addMesh(world, mesh));
  const eid = addCharacter(world, addEntity(world), { position, profile: defineProfile(world, profile), ...character });
  const { Position, Velocity, FloorState, Input } = world.characters;
  const scene = {
    ...world.characters,
    world,
    eid,
    colliders,
    now: () => ({
      ...row(Position, eid),
      vx: Velocity.x[eid],
      vy: Velocity.y[eid],
      vz: Velocity.z[eid],
      grounded: FloorState.grounded[eid] === 1,
    }),
    hold(x, z) {
      Input.x[eid] = x;
      Input.z[eid] = z;
      return scene;
    },
    jump() {
      Input.jump[eid] = 1;
      return scene;
    },
    setVelocity(x, y, z) {
      Velocity.x[eid] = x;
      Velocity.y[eid] = y;
      Velocity.z[eid] = z;
      return scene;
    },
    /** Runs some ticks, and returns the state after each. */
    trace: (ticks, seconds) => Array.from({ length: ticks }, () => stepCharacters(world, seconds) && scene.now()),
    step: (ticks = 1, seconds = undefined) => scene.trace(ticks, seconds).at(-1),
  };
  return scene;
}
