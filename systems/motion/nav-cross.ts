// Moves a point across a navmesh, sliding along its border.

import { type NavMesh, NO_TRIANGLE, SEAM } from '../../collision/nav/nav-mesh';
import { Mode } from '../../components/movement-mode';
import { Vec3 } from '../../math/vec3';
import { ADDS_TO_MOVE, MotionOverride } from '../context/motion-override';
import type { Character, Mover } from '../context/mover';
import { meetNeighbour } from '../context/neighbours';
import { Pursuit } from './platform/collider-motion';
import { noteHere, rememberWall, reportObstacle } from './report';

/** Triangles and borders that one move may meet. */
const MAX_CROSSINGS = 256;
/**
 * Metres. A move stops this far inside a border, so that a slide passes the corners of the triangles along the border.
 */
const INSET = 1e-6;

const remainder = new Vec3();
const inwards = new Vec3();
const beyond = new Vec3();
const start = new Vec3();
const pursuit = new Pursuit();

/**
 * Makes `m.move` from within a triangle, and returns the triangle at its end.
 * `hindered` says that the level has shortened the move already.
 */
export function crossNavMesh(m: Mover, navMesh: NavMesh, first: number, hindered: boolean): number {
  const { position, planes, move, hit } = m;
  let triangle = first;
  let left = 1;
  start.copy(position);
  remainder.copy(move);
  planes.count = 0;
  pursuit.clear();
  for (let crossings = 0; crossings < MAX_CROSSINGS; crossings++) {
    const edge = navMesh.exit(triangle, position, remainder);
    hit.fraction = navMesh.fraction;
    const crowded = m.hasNeighbours && meetNeighbour(m, position, remainder, hit, true);
    position.x += remainder.x * hit.fraction;
    position.z += remainder.z * hit.fraction;
    if (edge < 0 && !crowded) break;
    left *= 1 - hit.fraction;
    const next = crowded ? NO_TRIANGLE : findTriangleBeyond(m, navMesh, triangle, edge);
    if (next !== NO_TRIANGLE) triangle = next;
    else if (!(crowded ? addNeighbour(m) : meetBorder(m))) break;
    remainder.x = move.x * left;
    remainder.z = move.z * left;
    planes.slide(remainder);
  }
  if ((hindered || planes.count > 0) && (m.overrides & MotionOverride.Override) === 0) followActual(m);
  return triangle;
}

/** Makes `m.move` from the triangle that the nav-walker was last in, if the navmesh still has that. */
export function shiftOnNavMesh(m: Mover): void {
  const { Nav } = m.components;
  const { navMesh } = m.tick;
  const triangle = Nav.triangle[m.id] - 1;
  if (navMesh === null || triangle < 0 || triangle >= navMesh.count || m.frame.turned) return;
  Nav.triangle[m.id] = crossNavMesh(m, navMesh, triangle, false) + 1;
}

/** Whether the character is a nav-walker, and a point near its feet is off the navmesh. */
export function isBeyondBorder({ components: c, id, tick: { navMesh } }: Character, point: Vec3): boolean {
  if (navMesh === null || c.MovementMode.mode[id] !== Mode.NavWalking) return false;
  navMesh.reach = c.Capsule.height[id] / 2;
  return navMesh.locate(point, NO_TRIANGLE) === NO_TRIANGLE;
}

function findTriangleBeyond({ position, profile }: Mover, navMesh: NavMesh, triangle: number, edge: number): number {
  const linked = navMesh.link(triangle, edge);
  if (linked !== NO_TRIANGLE) return linked;
  navMesh.inwards(triangle, edge, inwards);
  beyond.x = position.x - inwards.x * SEAM;
  beyond.z = position.z - inwards.z * SEAM;
  navMesh.setHeight(triangle, beyond);
  navMesh.reach = profile.stepHeight + SEAM;
  return navMesh.locate(beyond, triangle);
}

function meetBorder(m: Mover): boolean {
  noteHere(m, 'navBorder', inwards);
  rememberWall(m, inwards);
  m.position.x += inwards.x * INSET;
  m.position.z += inwards.z * INSET;
  return addWall(m);
}

function addNeighbour(m: Mover): boolean {
  reportObstacle(m);
  pursuit.meet(m);
  inwards.copy(m.hit.normal);
  inwards.y = 0;
  return addWall(m);
}

/** Adds `inwards` to the planes to slide along. False after more than `maxSlides` walls. */
function addWall(m: Mover): boolean {
  m.constrainOnGround(inwards);
  inwards.normalize();
  m.planes.add(inwards);
  return m.planes.count <= m.profile.maxSlides;
}

function followActual({ velocity, position, seconds, overrides, planes }: Mover): void {
  if ((overrides & ADDS_TO_MOVE) !== 0) {
    planes.slide(velocity);
    return;
  }
  velocity.x = (position.x - start.x) / seconds;
  velocity.z = (position.z - start.z) / seconds;
  pursuit.restore(velocity);
  velocity.y = 0;
}
