// Lets a walker that presses drop fall through its one-way floor.
//
// A one-way top does not exist for a foot that is in it, so a small sink is all that one face takes. A concave floor has
// further faces in the way of the fall, and the drop sinks the foot into each just before the foot would land there.

import { BLOCKING, TWO_WAY_ONLY } from '../../collision/filter';
import { ONE_WAY_DEPTH } from '../../collision/query-layout';
import { Hit } from '../../collision/shapes';
import { ColliderFlag } from '../../components/collider-state';
import { EventType } from '../../components/events';
import { Mode } from '../../components/movement-mode';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import type { Simulation } from '../context/simulation';
import { isFrozen } from '../context/time-scale';
import { takeOff } from '../motion/change-mode';
import { colliderVelocity } from '../motion/platform/collider-motion';
import { predictFall } from '../motion/predict-fall';
import { emit } from '../motion/report';
import { castNeedle } from '../motion/step-detection';

/** In radii. How far a drop takes the foot into a top: safely past the depth at which the top lets go. */
const SINK = 1.2 * ONE_WAY_DEPTH;
/** In radii. A top this far below the floor's plane is still that floor, since planks overlap and are uneven. */
const FLOOR_THICKNESS = 0.25;
/** In radii. How much nearer a top may come in a tick than predicted, since steering comes later. */
const STEERING_MARGIN = 0.1;
/** Tops and walls that a drop looks past in one tick. Enough for the bottom of a bowl. */
const MAX_OBSTACLES = 8;

const sink = new Vec3();
const surface = new Vec3();
const floorNormal = new Vec3();
const centre = new Vec3();
const down = new Vec3();
const fall = new Vec3();
const obstacle = new Hit();

export function dropSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { Input, MovementMode, FloorState, Drop } = sim.components;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    if ((Input.drop[id] | Drop.active[id]) === 0 || isFrozen(sim.components, id)) continue;
    Input.drop[id] = 0;
    if (Drop.active[id] !== 0) continueDrop(sim.load(id));
    else if (Input.ignored[id] !== 0 || MovementMode.mode[id] !== Mode.Walking) continue;
    else if (isOneWay(sim, FloorState.collider[id])) beginDrop(sim.load(id));
  }
}

function isOneWay({ components }: Simulation | Mover, collider: number): boolean {
  return (components.ColliderState.flags[collider] & ColliderFlag.OneWay) !== 0;
}

function beginDrop(m: Mover): void {
  const { floor, velocity } = m;
  if (!findSink(m, floor.collider, floor.normal, m.capsule.radius)) return;
  emit(m, EventType.LeftLedge, floor.collider, m.position, velocity);
  const speed = along(floor.normal, surface);
  const offset = along(floor.normal, m.position) + m.radius * floor.normal.y - m.capsule.radius;
  m.position.add(sink);
  takeOff(m, Mode.Falling);
  // A run downhill, or a floor that is going down, would bring the foot out on top again.
  velocity.y -= Math.max(along(floor.normal, velocity) - speed, 0) / floor.normal.y;
  rememberFloor(m, floor.normal, offset, speed);
  clearTheWay(m);
}

function rememberFloor({ components: { Drop }, id }: Mover, normal: Vec3, offset: number, speed: number): void {
  Drop.active[id] = 1;
  normal.store(Drop, id);
  Drop.offset[id] = offset;
  Drop.speed[id] = speed;
}

/** The drop is over once the foot is wholly below the floor's plane, or has been thrown out on top. */
function continueDrop(m: Mover): void {
  const { Drop } = m.components;
  const { id } = m;
  Drop.offset[id] += Drop.speed[id] * m.tick.seconds;
  followFloor(m);
  const height = heightOverFloor(m, m.position) + m.radius * Drop.y[id];
  if (Math.abs(height) > m.capsule.radius) Drop.active[id] = 0;
  else clearTheWay(m);
}

/** Takes the plane of the top that the foot is in now, if any, since a runner goes on to faces that bend away. */
function followFloor(m: Mover): void {
  centre.copy(m.position);
  centre.y += m.radius;
  down.y = -2 * m.radius;
  if (!castNeedle(m, BLOCKING, centre, down, obstacle) || !isOneWay(m, obstacle.entity)) return;
  const { face, point, entity } = obstacle;
  if (along(face, centre) - along(face, point) >= (1 - ONE_WAY_DEPTH) * m.capsule.radius) return;
  colliderVelocity(m, entity, m.position, surface);
  rememberFloor(m, face, along(face, point), along(face, surface));
}

/** Sinks the foot into each part of the floor that this tick's fall may meet. */
function clearTheWay(m: Mover): void {
  // The lower path does not stand for both, because it slips past edges that catch the higher one.
  clearPath(m, 0);
  clearPath(m, STEERING_MARGIN * m.radius);
  m.store();
}

function clearPath(m: Mover, extraFall: number): void {
  predictFall(m, fall);
  fall.y -= extraFall;
  for (let i = 0; i < MAX_OBSTACLES && m.probe.sweep(BLOCKING, m.capsule, m.position, fall, obstacle); i++) {
    if (!isOneWay(m, obstacle.entity)) fall.flatten(obstacle.normal);
    else if (!sinkIntoObstacle(m)) return;
  }
}

/** False if the obstacle is another floor, further down, or if something solid is in the way. */
function sinkIntoObstacle(m: Mover): boolean {
  const { point, face, entity } = obstacle;
  if (heightOverFloor(m, point) < -FLOOR_THICKNESS * m.radius) return false;
  const height = along(face, m.position) + m.radius * face.y - along(face, point);
  if (!findSink(m, entity, face, height)) return false;
  m.position.add(sink);
  return true;
}

/**
 * Sets `sink` to the move that takes the foot into a top whose plane is `height` below the foot's centre, and `surface` to
 * the top's velocity. False if something solid is in the way.
 */
function findSink(m: Mover, collider: number, normal: Vec3, height: number): boolean {
  colliderVelocity(m, collider, m.position, surface);
  // A floor that is going down makes its next move before the character does.
  const retreat = Math.max(-along(normal, surface), 0) * m.tick.seconds;
  sink.y = -(height - (1 - SINK) * m.radius + retreat) / normal.y;
  return sink.y < 0 && !m.sweepCapsule(TWO_WAY_ONLY, sink, m.hit);
}

function heightOverFloor({ components: { Drop }, id }: Mover, point: Vec3): number {
  floorNormal.load(Drop, id);
  return along(floorNormal, point) - Drop.offset[id];
}

function along(normal: Vec3, { x, y, z }: Vec3): number {
  return x * normal.x + y * normal.y + z * normal.z;
}
