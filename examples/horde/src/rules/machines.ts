// The door, which a plate shuts for a while, and the lift, which never stops.
import { addEntity } from 'bitecs';
import {
  addCollider,
  addVolume,
  type CharacterWorld,
  getOverlaps,
  moveCollider,
  updateCollider,
} from 'bitecs-character';
import { type Box, DOOR, LIFT, PLATE, TERRACE_HEIGHT } from './level';
import type { Game, Vector } from './state';

const SHUT_SECONDS = 10;
/** Metres a second. */
const DOOR_SPEED = 7;
/** Metres by which the open door is sunk, which leaves a low sill. */
const DOOR_TRAVEL = DOOR.box[1] - 0.05;
const LIFT_TRAVEL = TERRACE_HEIGHT - LIFT.box[1];
/** Seconds for one way, of which the lift waits for half. */
const LIFT_TRIP = 3;

export type Machines = ReturnType<typeof createMachines>;

const clamp = (value: number, min: number, max: number) => Math.min(Math.max(value, min), max);
const raised = ({ position: [x, y, z] }: Box, by: number): Vector => [x, y + by, z];

export function createMachines(world: CharacterWorld) {
  return {
    // A bake leaves kinematic colliders out, so the navmesh runs through the doorway.
    door: addCollider(world, addEntity(world), { ...DOOR, position: raised(DOOR, -DOOR_TRAVEL), kinematic: true }),
    lift: addCollider(world, addEntity(world), { ...LIFT, kinematic: true }),
    doorway: addVolume(world, addEntity(world), DOOR),
    plate: addVolume(world, addEntity(world), PLATE),
    doorDepth: DOOR_TRAVEL,
    isShut: false,
    opensAt: 0,
  };
}

export function runDoor({ world, machines, hero, time }: Game, seconds: number): void {
  if (getOverlaps(world, hero.eid).includes(machines.plate)) machines.opensAt = time + SHUT_SECONDS;
  const isShut = time < machines.opensAt;
  // The collider stops bodies, and the volume sends paths another way.
  if (isShut !== machines.isShut) updateCollider(world, machines.doorway, { navCost: isShut ? Infinity : 1 });
  machines.isShut = isShut;
  machines.doorDepth = clamp(machines.doorDepth + (isShut ? -DOOR_SPEED : DOOR_SPEED) * seconds, 0, DOOR_TRAVEL);
  moveCollider(world, machines.door, raised(DOOR, -machines.doorDepth));
}

export function runLift({ world, machines, time }: Game): void {
  const upAndDown = 1 - Math.abs(((time / LIFT_TRIP) % 2) - 1);
  const share = clamp(2 * upAndDown - 0.5, 0, 1);
  const eased = share * share * (3 - 2 * share);
  moveCollider(world, machines.lift, raised(LIFT, LIFT_TRAVEL * eased));
}
