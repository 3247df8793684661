// Carries a character along with what it stands on.

import type { Filter } from '../../../collision/filter';
import { BLOCKING, STATIC_ONLY } from '../../../collision/filter';
import { Mode } from '../../../components/movement-mode';
import { Carry } from '../../../components/tick-state';
import { Angle } from '../../../math/angle';
import { Quat } from '../../../math/quat';
import { Vec3 } from '../../../math/vec3';
import type { Mover } from '../../context/mover';
import { isFrozen } from '../../context/time-scale';
import { shiftOnNavMesh } from '../nav-cross';
import { reportObstacle } from '../report';
import { shove } from '../shove';
import { stepSlideMove } from '../step-slide';
import { borrow, loadBorrowed } from './borrow';
import { carryPoint } from './collider-motion';
import { floorVelocity } from './head';
import { slipOnTilt } from './rider';

const NO_CARRY = new Vec3();

const centre = new Vec3();
const own = new Vec3();
const turn = new Quat();
const facing = new Quat();
const yaw = new Angle();

/** Where a collider's change of pose would take the mover from `from`, with the foot's centre fixed to the collider. */
export function carriedPosition(m: Mover, collider: number, from: Vec3, out: Vec3): void {
  out.copy(from);
  out.y += m.radius;
  carryPoint(m, collider, out);
  out.y -= m.radius;
}

/**
 * Carries the mover with its base.
 * Only the static level blocks the carry, since moving colliders push afterwards. True if blocked.
 */
export function ride(m: Mover, base: number): boolean {
  const { Crush, CrushSide } = m.components;
  carriedPosition(m, base, m.position, centre);
  centre.subtract(m.position);
  slipOnTilt(m, base, centre, m.tick.seconds);
  if (Crush.collider[m.id] === base) {
    // A base that has pressed into its rider has to draw back before it is a floor again.
    own.load(CrushSide, m.id);
    m.frame.toLocal(own);
    centre.flatten(own);
  }
  const blocked = shove(m, STATIC_ONLY, centre);
  if (blocked) reportObstacle(m);
  carryPoint(m, base, m.floor.point);
  turnWithBase(m, base);
  return blocked;
}

/** Carries a character that has just landed by as much of its base's motion as falls in the rest of the tick. */
export function catchUpWithBase(m: Mover): void {
  const { move, id } = m;
  const { duration, timeLeft } = m.components.TickState;
  floorVelocity(m, m.floor.collider, m.floor.onCharacter, own);
  loadBorrowed(m, centre);
  centre.x = own.x * duration[id] - centre.x;
  centre.y = own.y * duration[id] - centre.y;
  centre.z = own.z * duration[id] - centre.z;
  if (centre.isZero() || isFrozen(m.components, id)) return;
  borrow(m, centre);
  const share = timeLeft[id] / duration[id];
  move.x = centre.x * share;
  move.z = centre.z * share;
  drag(m, BLOCKING);
  move.clear();
}

export function turnWithBase({ components: c, id, profile, frame }: Mover, base: number): void {
  turn.load(c.ColliderTurn, base);
  if (turn.w === 1 || !profile.turnWithBase) return;
  const { up } = frame;
  yaw.cos = turn.w;
  yaw.sin = turn.x * up.x + turn.y * up.y + turn.z * up.z;
  yaw.normalize();
  yaw.measure();
  c.Input.yaw[id] += 2 * yaw.radians;
  if (profile.upright ?? c.MovementMode.mode[id] !== Mode.Projectile) {
    turn.x = up.x * yaw.sin;
    turn.y = up.y * yaw.sin;
    turn.z = up.z * yaw.sin;
    turn.w = yaw.cos;
  }
  facing.load(c.Rotation, id);
  facing.compose(turn, facing);
  facing.store(c.Rotation, id);
}

/** Makes `m.move` along the floor, steps and all, without changing the walker's own velocity. */
export function drag(m: Mover, filter: Filter): void {
  own.copy(m.velocity);
  m.velocity.x = m.move.x / m.seconds;
  m.velocity.z = m.move.z / m.seconds;
  m.move.y = 0;
  m.constrainOnGround(m.move);
  if (m.components.MovementMode.mode[m.id] === Mode.NavWalking) shiftOnNavMesh(m);
  else stepSlideMove(m, filter);
  m.velocity.copy(own);
}

/** Tells the crowd how far the mover has been taken from `Position`, which has yet to be written, after an `earlier` carry. */
export function noteCarry(m: Mover, earlier = NO_CARRY): void {
  const { TickState, CarriedMove, Position } = m.components;
  const { id, position } = m;
  own.load(Position, id);
  if (own.equals(position)) return;
  own.negate();
  own.add(position);
  own.add(earlier);
  own.store(CarriedMove, id);
  if (TickState.carry[id] === Carry.None) TickState.carry[id] = Carry.Carried;
}

/** Sets `out` to the carry that has been noted in this tick. */
export function loadCarry({ components: { TickState, CarriedMove }, id }: Mover, out: Vec3): void {
  if (TickState.carry[id] === Carry.None) out.clear();
  else out.load(CarriedMove, id);
}
