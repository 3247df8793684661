// The cheap mode for crowds. Velocity is a walker's, and the navmesh stands in for the level.

import { BLOCKING } from '../../collision/filter';
import { type NavMesh, NO_TRIANGLE } from '../../collision/nav/nav-mesh';
import { Hit, Shape } from '../../collision/shapes';
import { CARRIES } from '../../components/collider-state';
import { NavBasis } from '../../components/mode-state';
import { Mode } from '../../components/movement-mode';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import { meetNeighbour } from '../context/neighbours';
import { startNavWalking } from '../motion/change-mode';
import { depenetrate } from '../motion/depenetrate';
import { placeOnFloor } from '../motion/floor/place';
import { crossNavMesh } from '../motion/nav-cross';
import { reportObstacle } from '../motion/report';
import { settle } from '../motion/settle';
import { shove } from '../motion/shove';

/** Metres a second at which a nav-walker changes between the navmesh's height and the real floor's. */
const BLEND_SPEED = 1;

const start = new Vec3();
const above = new Vec3();
const sink = new Vec3();
const ground = new Hit();
/** The capsule without its skin. */
const bare = new Shape();

/** Starts nav-walking, if the character is over the navmesh. With `blends`, its height changes gradually. */
export function joinNavMesh(m: Mover, blends: boolean): boolean {
  const { Nav } = m.components;
  const triangle = locate(m);
  if (triangle === NO_TRIANGLE) return false;
  Nav.triangle[m.id] = triangle + 1;
  Nav.offset[m.id] = 0;
  Nav.basis[m.id] = blends ? NavBasis.Unknown : m.profile.navFloorHeight ? NavBasis.Floor : NavBasis.Mesh;
  startNavWalking(m);
  return true;
}

function locate({ tick: { navMesh }, frame, height, position }: Mover): number {
  if (navMesh === null || frame.turned) return NO_TRIANGLE;
  navMesh.reach = height / 2;
  return navMesh.locate(position, NO_TRIANGLE);
}

export function navWalk(m: Mover): void {
  const { Nav, MovementMode } = m.components;
  const { id, tick } = m;
  const { navMesh } = tick;
  let triangle = Nav.triangle[id] - 1;
  if (navMesh === null || triangle < 0 || triangle >= navMesh.count || m.frame.turned) triangle = locate(m);
  if (navMesh === null || triangle === NO_TRIANGLE) {
    m.left = 1;
    leaveNavMesh(m);
    return;
  }

  start.copy(m.position);
  const swept = m.profile.navSweep && sweepLevel(m);
  triangle = crossNavMesh(m, navMesh, triangle, swept);
  Nav.triangle[id] = triangle + 1;
  const leaving = MovementMode.groundMode[id] !== Mode.NavWalking;
  takeHeight(m, navMesh, triangle, leaving);
  if (leaving) {
    m.left = 0;
    if (Nav.offset[id] === 0 && fits(m)) leaveNavMesh(m);
  } else if (m.move.isZero() && m.position.equals(start) && Nav.offset[id] === 0) {
    settle(m);
  }
}

function leaveNavMesh(m: Mover): void {
  depenetrate(m, BLOCKING);
  placeOnFloor(m, true);
  m.endEarly();
}

/** Shortens `m.move` by the level's walls, which count from a step's height up. True if a wall was in the way. */
function sweepLevel(m: Mover): boolean {
  const { position, move, capsule } = m;
  const lift = Math.min(m.profile.stepHeight, capsule.axis);
  capsule.lift += lift;
  capsule.axis -= lift;
  const blocked = shove(m, BLOCKING, move);
  if (blocked) reportObstacle(m);
  m.fitCapsule();
  move.x = position.x - start.x;
  move.z = position.z - start.z;
  position.copy(start);
  return blocked;
}

function takeHeight(m: Mover, navMesh: NavMesh, triangle: number, leaving: boolean): void {
  const { Nav } = m.components;
  const { id, position, floor, profile } = m;
  navMesh.setHeight(triangle, position);
  const onFloor = (leaving || profile.navFloorHeight) && findRealFloor(m);
  if (onFloor) {
    floor.adopt(ground);
  } else {
    floor.point.copy(position);
    navMesh.normal(triangle, floor.normal);
    floor.onEdge = floor.onCharacter = false;
    // A base that carries the nav-walker was found by the base pass.
    if ((m.components.ColliderState.flags[floor.collider] & CARRIES) === 0) floor.collider = 0;
    position.y += profile.skin;
  }
  const basis = onFloor ? NavBasis.Floor : NavBasis.Mesh;
  const apart = start.y - position.y;
  // Ground that comes towards the feet uses the offset up.
  // Otherwise a rise to a step would end in a dip beyond the step.
  const kept = Math.min(Math.max(apart, Math.min(Nav.offset[id], 0)), Math.max(Nav.offset[id], 0));
  const offset = basis === Nav.basis[id] ? kept : apart;
  const blend = offset > 0 && isOnNeighbour(m, offset) ? 0 : BLEND_SPEED * m.seconds;
  Nav.basis[id] = basis;
  Nav.offset[id] = offset > blend ? offset - blend : offset < -blend ? offset + blend : 0;
  position.y += Nav.offset[id];
  floor.level();
  floor.distance = profile.skin + Nav.offset[id];
  floor.store(m.components, id);
}

/** Whether another character is in the way of sinking from `offset` above `m.position`. */
function isOnNeighbour(m: Mover, offset: number): boolean {
  if (!m.hasNeighbours) return false;
  above.copy(m.position);
  above.y += offset;
  sink.y = -BLEND_SPEED * m.seconds;
  return meetNeighbour(m, above, sink, m.hit, false);
}

/** Moves `m.position` from the navmesh to the real floor. False, without moving, if no floor is near. */
function findRealFloor(m: Mover): boolean {
  const { position, limits, profile } = m;
  const { y } = position;
  position.y += profile.navFloorAbove * m.height;
  limits.reach = (profile.navFloorAbove + profile.navFloorBelow) * m.height;
  limits.highestEdge = position.y;
  const found =
    m.probe.leadingGroundCast(BLOCKING, m.capsule, position, m.move, limits, ground) && ground.distance >= 0;
  position.y = found ? position.y - ground.distance : y;
  return found;
}

function fits(m: Mover): boolean {
  bare.copy(m.capsule);
  bare.radius = m.radius;
  return !m.probe.findDeepest(BLOCKING, bare, m.position, ground);
}
