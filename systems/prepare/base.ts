// Lets moving colliders carry and push characters, before they make their own moves.

import { MOVING_ONLY, STATIC_ONLY } from '../../collision/filter';
import { Shape } from '../../collision/shapes';
import { CARRIES, ColliderFlag } from '../../components/collider-state';
import { Mode } from '../../components/movement-mode';
import { Carry } from '../../components/tick-state';
import { Near } from '../../components/vicinity';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import type { Simulation } from '../context/simulation';
import { wake } from '../context/sleep';
import { toWorldTime } from '../context/time-scale';
import { isFarFrom } from '../context/vicinity';
import { pin } from '../motion/depenetrate';
import { applyWeight } from '../motion/platform/bodies';
import { borrow } from '../motion/platform/borrow';
import { noteCarry, ride } from '../motion/platform/carry';
import { convey } from '../motion/platform/conveyor';
import { checkPin } from '../motion/platform/crush';
import { hasInherited, travelsAlong } from '../motion/platform/inherited';
import { findNavBase, rideOnNavMesh } from '../motion/platform/nav-carry';
import { carryProjectile } from '../motion/platform/projectile-base';
import { bePushed } from '../motion/platform/push';

const ACTIVE = CARRIES | ColliderFlag.Dynamic;

const start = new Vec3();
/** The path from `start` along which moving colliders are looked for. */
const path = new Vec3();
const ownShare = new Vec3();
const side = new Vec3();
const widened = new Shape();

export function baseSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { components: c } = sim;
  const { FloorState, MovementMode, ColliderState, Crush, Position } = c;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    const mode = MovementMode.mode[id];
    if (mode !== Mode.Walking) {
      if (mode === Mode.None || mode === Mode.NavWalking) Crush.collider[id] = 0;
      if (mode === Mode.Projectile) meetAsProjectile(sim.load(id));
      if (mode === Mode.None || mode === Mode.Projectile) continue;
    }
    const base = FloorState.grounded[id] !== 0 ? FloorState.collider[id] : 0;
    const coasts = mode === Mode.Falling && hasInherited(c, id);
    const engaged = coasts || ((ColliderState.flags[base] & ACTIVE) | Crush.collider[id]) !== 0;
    const kinds = mode === Mode.NavWalking ? Near.Moving | Near.Conveyors : Near.Moving;
    if (!engaged && isFarFrom(sim, id, kinds, Position)) continue;

    const m = sim.load(id);
    start.copy(m.position);
    if (!(coasts && coast(m))) meetColliders(m, mode === Mode.NavWalking ? findNavBase(m) : base);
    noteCarry(m);
    if (FloorState.grounded[id] !== 0) m.floor.store(c, id);
    m.store();
  }
}

/** A projectile can reach a collider that is far outside its vicinity. */
function meetAsProjectile(m: Mover): void {
  const { MovementMode, TickState, Crush } = m.components;
  start.copy(m.position);
  if (Crush.collider[m.id] === 0) carryProjectile(m);
  meetColliders(m, 0);
  // At rest the velocity is relative to the base, so there is nothing to repay.
  if (MovementMode.resting[m.id] !== 0) TickState.borrows[m.id] = 0;
  noteCarry(m);
  m.store();
}

function meetColliders(m: Mover, base: number): void {
  const { ColliderState, MovementMode, Crush } = m.components;
  const { id } = m;
  const flags = ColliderState.flags[base];
  const onNavMesh = MovementMode.mode[id] === Mode.NavWalking;
  const pinned = Crush.collider[id] !== 0;
  if (pinned || (flags & ACTIVE) !== 0) wake(m.components, id);

  if ((flags & ColliderFlag.Moved) !== 0) {
    if (onNavMesh) rideOnNavMesh(m, base);
    else if (ride(m, base) && !pinned) pin(m, base, m.floor.normal);
  }
  borrowSince(m, start);
  const { x, y, z } = m.position;
  if (!pinned && (!onNavMesh || m.profile.navSweep)) meetPushers(m, !onNavMesh);
  if (Crush.collider[id] !== 0 && checkPin(m, pinned)) return;
  if (Math.abs(m.position.x - x) + Math.abs(m.position.y - y) + Math.abs(m.position.z - z) > m.capsule.slop)
    m.components.TickState.carry[id] = Carry.Forced;
  if ((flags & ColliderFlag.Conveyor) !== 0) rideBelt(m, base);
  if ((flags & ColliderFlag.Dynamic) !== 0) applyWeight(m, base);
}

/** Sets `path` to how far the base has carried the mover, which a take-off later in the tick must not add again. */
function borrowSince(m: Mover, from: Vec3): void {
  path.copy(m.position);
  path.subtract(from);
  if (!path.isZero()) borrowPath(m);
}

/** The colliders go by the world's clock, and the sub-steps make only the character's own share of that time. */
function borrowPath(m: Mover): void {
  ownShare.copy(path);
  toWorldTime(m, ownShare);
  borrow(m, ownShare);
}

function meetPushers(m: Mover, mayPin: boolean): void {
  for (let collider = nextPusher(m, m.capsule, 0); collider !== 0; collider = nextPusher(m, m.capsule, collider)) {
    wake(m.components, m.id);
    if (bePushed(m, collider, start, side) && mayPin) pin(m, collider, side);
  }
}

/**
 * Carries a falling character by its inherited velocity, if every nearby moving collider has that velocity too.
 * Its own move then meets those colliders as if they stood still. False, with nothing changed, otherwise.
 */
function coast(m: Mover): boolean {
  const { Inherited, Crush } = m.components;
  const { id } = m;
  const { seconds } = m.tick;
  if (Crush.collider[id] !== 0 || !hasOnlyCompanions(m)) return false;
  path.x = Inherited.x[id] * seconds;
  path.y = Inherited.y[id] * seconds;
  path.z = Inherited.z[id] * seconds;
  m.constrain(path);
  if (m.sweepCapsule(STATIC_ONLY, path, m.hit)) return false;
  m.position.add(path);
  borrowPath(m);
  return true;
}

/** Whether some collider moves near the mover's way, and all that do travel along with the mover. */
function hasOnlyCompanions(m: Mover): boolean {
  const { seconds } = m.tick;
  path.x = m.velocity.x * seconds;
  path.y = m.velocity.y * seconds;
  path.z = m.velocity.z * seconds;
  // Crouching, standing up and changes of velocity are still to come, and may bring more within reach.
  widened.copy(m.capsule);
  widened.radius += m.height / 2;
  let collider = nextPusher(m, widened, 0);
  if (collider === 0) return false;
  while (collider !== 0 && travelsAlong(m, collider)) collider = nextPusher(m, widened, collider);
  return collider === 0;
}

/** The next collider that has moved near the character in this tick, or 0. */
function nextPusher({ probe, components }: Mover, capsule: Shape, after: number): number {
  let entity = after;
  do entity = probe.nextPassing(MOVING_ONLY, capsule, start, path, entity);
  while (entity !== 0 && (components.ColliderState.flags[entity] & ColliderFlag.Moved) === 0);
  return entity;
}

function rideBelt(m: Mover, base: number): void {
  start.copy(m.position);
  convey(m, base);
  borrowSince(m, start);
}
