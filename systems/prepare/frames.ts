// Every other system takes Y to be up. For the length of a tick, these two make that so for characters whose up is
// another way, by turning their position, velocity and floor into their own frames.
import type { Quat } from '../../math/quat';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import type { Simulation } from '../context/simulation';

const v = new Vec3();
const start = new Vec3();

export function enterFrameSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  for (let i = begin; i < end; i++) enterFrame(sim.mover, ids[i]);
}

export function leaveFrameSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  for (let i = begin; i < end; i++) leaveFrame(sim.mover, ids[i]);
}

export function enterFrame(m: Mover, id: number): void {
  const { Position, WorldPosition, UpFrame } = m.components;
  if (UpFrame.turned[id] === 0) return;
  m.select(id);
  v.load(Position, id);
  v.store(WorldPosition, id);
  m.frame.toLocal(v);
  v.store(Position, id);
  turnTheRest(m, m.frame.inverse);
}

export function leaveFrame(m: Mover, id: number): void {
  const { Position, WorldPosition, UpFrame } = m.components;
  if (UpFrame.turned[id] === 0) return;
  m.select(id);
  // Only the change is turned back, so that rounding cannot move a character that stood still.
  start.load(WorldPosition, id);
  m.frame.toLocal(start);
  v.load(Position, id);
  v.subtract(start);
  m.frame.toWorld(v);
  start.load(WorldPosition, id);
  v.add(start);
  v.store(Position, id);
  turnTheRest(m, m.frame.rotation);
}

function turnTheRest({ components: c, id, floor }: Mover, rotation: Quat): void {
  v.load(c.Velocity, id);
  rotation.rotate(v);
  v.store(c.Velocity, id);
  floor.load(c.FloorState, id);
  rotation.rotate(floor.point);
  rotation.rotate(floor.normal);
  floor.store(c, id);
}
