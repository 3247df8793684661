// How a character and a collider that moves, or can be moved, act on one another.

import type { Hit } from '../../../collision/shapes';
import { ColliderFlag } from '../../../components/collider-state';
import { Mode } from '../../../components/movement-mode';
import { DOUBLE_ZERO } from '../../../math/double-zero';
import { Quat } from '../../../math/quat';
import { Vec3 } from '../../../math/vec3';
import type { Character, Mover } from '../../context/mover';
import { neighbourVelocity } from '../../context/neighbours';
import { giveImpulse } from './impulse';

const arm = new Vec3();
const other = new Vec3();
const turn = new Quat();
const own = new Vec3();
const theirs = new Vec3();
const given = new Vec3();
const impulse = new Vec3();

/** Takes a point that is fixed to a collider to where this tick's change of pose puts it. */
export function carryPoint({ components: c, frame }: Character, collider: number, point: Vec3): void {
  frame.toWorld(point);
  other.load(c.ColliderFrom, collider);
  point.subtract(other);
  turn.load(c.ColliderTurn, collider);
  turn.rotate(point);
  other.load(c.ColliderTo, collider);
  point.add(other);
  frame.toLocal(point);
}

/** The velocity of a collider at a point, without any conveyor's. */
export function colliderVelocity(
  { components: c, frame, tick }: Mover,
  collider: number,
  point: Vec3,
  out: Vec3,
): void {
  out.clear();
  if ((c.ColliderState.flags[collider] & ColliderFlag.Moved) === 0) return;
  arm.copy(point);
  frame.toWorld(arm);
  out.load(c.ColliderTo, collider);
  arm.subtract(out);
  other.load(c.ColliderFrom, collider);
  out.subtract(other);
  other.load(c.ColliderSpin, collider);
  out.x = (out.x + other.y * arm.z - other.z * arm.y) / tick.seconds;
  out.y = (out.y + other.z * arm.x - other.x * arm.z) / tick.seconds;
  out.z = (out.z + other.x * arm.y - other.y * arm.x) / tick.seconds;
  frame.toLocal(out);
}

/** The velocity that a base gives to the mover's feet. */
export function baseVelocity(m: Mover, base: number, out: Vec3): void {
  colliderVelocity(m, base, m.position, out);
  if (conveyorVelocity(m, base, other)) out.add(other);
}

/** The velocity of a collider's belt, relative to the collider. False, with zero, if the collider is no conveyor. */
export function conveyorVelocity({ components: c, frame }: Character, collider: number, out: Vec3): boolean {
  out.clear();
  if ((c.ColliderState.flags[collider] & ColliderFlag.Conveyor) === 0) return false;
  out.load(c.ColliderConveyor, collider);
  frame.toLocal(out);
  return true;
}

/** The velocity of the surface at a contact. A belt runs only along its surface. */
export function surfaceVelocity(m: Mover, { entity, point, normal }: Hit, out: Vec3): void {
  colliderVelocity(m, entity, point, out);
  if (!conveyorVelocity(m, entity, other)) return;
  other.flatten(normal);
  out.add(other);
}

/** A blocked character loses its speed into the obstacle, except what the obstacle recedes at. */
export class Pursuit {
  /** The velocity that the mover's own is relative to, if the mover is off the ground. */
  readonly frame = new Vec3();
  private readonly direction = new Vec3();
  private speed = DOUBLE_ZERO;

  clear(): void {
    this.speed = 0;
    this.frame.clear();
  }

  /** Pushes the collider of `m.hit` if that has a mass, and notes how fast the mover can follow the obstacle. */
  meet(m: Mover): void {
    const { ColliderState, FloorState, MovementMode } = m.components;
    const { hit, id } = m;
    if (!hit.isCharacter && (ColliderState.flags[hit.entity] & (ColliderFlag.Moved | ColliderFlag.Dynamic)) === 0)
      return;
    const { direction: into } = this;
    into.copy(hit.normal);
    into.negate();
    const approach = m.velocity.x * into.x + m.velocity.y * into.y + m.velocity.z * into.z;
    if (hit.isCharacter) {
      const resists = neighbourVelocity(m, hit, theirs);
      this.speed = resists ? Math.min(approach, theirs.x * into.x + theirs.y * into.y + theirs.z * into.z) : approach;
      return;
    }
    baseVelocity(m, MovementMode.mode[id] === Mode.Walking ? FloorState.collider[id] : 0, own);
    own.add(this.frame);
    colliderVelocity(m, hit.entity, hit.point, theirs);
    const carried = own.x * into.x + own.y * into.y + own.z * into.z;
    let receding = theirs.x * into.x + theirs.y * into.y + theirs.z * into.z;

    if ((ColliderState.flags[hit.entity] & ColliderFlag.Dynamic) !== 0) {
      const mass = ColliderState.mass[hit.entity];
      // The engine has yet to see this tick's earlier pushes.
      m.impulses.read(id, hit.entity, given);
      receding += (given.x * into.x + given.y * into.y + given.z * into.z) / mass;
      const reducedMass = (m.profile.mass * mass) / (m.profile.mass + mass);
      const size = Math.min(reducedMass * (approach + carried - receding), m.profile.maxPushForce * m.seconds);
      if (size > 0) {
        impulse.x = into.x * size;
        impulse.y = into.y * size;
        impulse.z = into.z * size;
        m.events.value = approach + carried;
        giveImpulse(m, hit, impulse);
        receding += size / mass;
      }
    }
    this.speed = Math.min(approach, receding - carried);
  }

  /** Gives the speed that `meet` noted back to a velocity that has been slid along the obstacle. */
  restore(velocity: Vec3): void {
    if (this.speed <= 0) return;
    const { direction: into } = this;
    const missing = Math.max(this.speed - velocity.x * into.x - velocity.y * into.y - velocity.z * into.z, 0);
    velocity.x += into.x * missing;
    velocity.y += into.y * missing;
    velocity.z += into.z * missing;
  }
}
