// Solves the pressure in a crowd, and checks the pushes against the level, of which the kernel's solver knows only one
// wall for each agent. Whoever followed a push that a wall then stopped would run into the one that it had pushed.

import * as agent from '../../collision/agent-layout';
import { type Agents, rowOf } from '../../collision/agents';
import { BLOCKING, STATIC_ONLY } from '../../collision/filter';
import { Hit } from '../../collision/shapes';
import { isOnGround, Mode } from '../../components/movement-mode';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import type { Simulation } from '../context/simulation';
import { isGentle } from '../motion/floor/slopes';
import { shiftOnNavMesh } from '../motion/nav-cross';
import { loadCarry } from '../motion/platform/carry';
import { rememberWall } from '../motion/report';
import { castNeedle, isWithinStep } from '../motion/step-detection';

/** Surfaces that a push slides along. One more stops the push. */
const MAX_SLIDES = 3;
/** In skins. A push that goes no further than this into a wall is left as it is. */
const TOLERATED = 0.5;

const drive = new Vec3();
const carried = new Vec3();
const above = new Vec3();
const inwards = new Vec3();
const wall = new Vec3();
const riser = new Hit();
/** Whether a moving collider's push has met a wall that the solver did not know of. */
let hasLearntWall = false;

/** Runs on the calling thread, between two stages. `count` is the number of places in the tick's order. */
export function solvePressure(sim: Simulation, count: number): void {
  const { kernel } = sim.probe;
  hasLearntWall = false;
  if (!kernel.solvePressure() || !stopPushesAtWalls(sim, count)) return;
  // Holding back would crush those at the collider, although the push may go on along that wall.
  if (hasLearntWall) {
    kernel.pushAndHoldBack();
    if (!stopPushesAtWalls(sim, count)) return;
  }
  kernel.holdBack(false);
  // Holding agents back has deflected them, and may have turned some into a wall again.
  if (stopPushesAtWalls(sim, count)) kernel.holdBack(true);
}

/** Shortens each drive that a push has sent into the level. False if no drive had to change. */
function stopPushesAtWalls(sim: Simulation, count: number): boolean {
  const { agents, kernel } = sim.probe;
  let changed = false;
  for (let place = 0; place < count; place++) {
    const id = agents.members[place];
    if (id === 0 || !isDisplaced(agents, id)) continue;
    if (!shortenDrive(sim.load(id))) continue;
    kernel.noteNewDrive(id);
    changed = true;
  }
  return changed;
}

/** Whether the solver has changed an agent's trusted motion, which is clear of the level. */
function isDisplaced(agents: Agents, id: number): boolean {
  agents.read(id, agent.DRIVE, drive);
  agents.read(id, agent.TRUSTED, carried);
  return !drive.equals(carried);
}

function shortenDrive(m: Mover): boolean {
  const { id, frame } = m;
  const { agents } = m.probe;
  loadCarry(m, carried);
  agents.read(id, agent.DRIVE, drive);
  frame.toLocal(drive);
  drive.subtract(carried);
  wall.copy(drive);
  if (drive.isZero() || !slideAlongLevel(m)) return false;
  if (agents.floats[rowOf(id) + agent.PUSHING_MASS] === agent.IRRESISTIBLE) learnWall(m);
  drive.add(carried);
  frame.toWorld(drive);
  agents.write(id, agent.DRIVE, drive);
  return true;
}

/** Tells the solver of the wall that has turned a push from `wall` into `drive`, unless the agent has a wall already. */
function learnWall(m: Mover): void {
  const { agents } = m.probe;
  wall.negate();
  wall.add(drive);
  if (agents.has(m.id, agent.WALLED) || !wall.normalize()) return;
  rememberWall(m, wall);
  m.frame.toWorld(wall);
  agents.write(m.id, agent.WALL, wall);
  agents.ints[rowOf(m.id) + agent.TRAITS] |= agent.WALLED;
  hasLearntWall = true;
}

/** Takes from `drive` what would go into the level. False if `drive` has hardly changed. */
function slideAlongLevel(m: Mover): boolean {
  const { profile } = m;
  const mode = m.components.MovementMode.mode[m.id];
  const { x, y, z } = drive;
  if (mode !== Mode.NavWalking || profile.navSweep) slideAlongColliders(m, isOnGround(mode));
  if (mode === Mode.NavWalking) slideAlongBorder(m);
  if (isOnGround(mode)) drive.y = y;
  return Math.abs(drive.x - x) + Math.abs(drive.y - y) + Math.abs(drive.z - z) > TOLERATED * profile.skin;
}

/** Makes the move on the navmesh as a trial, which leaves the nav-walker in its triangle. */
function slideAlongBorder(m: Mover): void {
  const { Nav, Position } = m.components;
  const { id, position } = m;
  const triangle = Nav.triangle[id];
  m.move.copy(drive);
  m.move.y = 0;
  shiftOnNavMesh(m);
  Nav.triangle[id] = triangle;
  drive.x = position.x - Position.x[id];
  drive.z = position.z - Position.z[id];
}

function slideAlongColliders(m: Mover, walks: boolean): void {
  const { hit } = m;
  // One that is held back against a collider's push goes into that collider.
  const filter = m.probe.agents.has(m.id, agent.FORCED) ? STATIC_ONLY : BLOCKING;
  for (let slides = 0; m.probe.sweep(filter, m.capsule, m.position, drive, hit); slides++) {
    if (walks && !isGentle(hit) && isStep(m)) break;
    if (slides < MAX_SLIDES) {
      leaveSurface(m, walks);
      continue;
    }
    drive.x *= hit.fraction;
    drive.y *= hit.fraction;
    drive.z *= hit.fraction;
    break;
  }
}

/** Whether what a walker has hit ends within a step's height. A short capsule touches any wall lower than that. */
function isStep(m: Mover): boolean {
  const { hit, profile } = m;
  if (!isWithinStep(m, hit)) return false;
  inwards.x = -hit.normal.x * m.radius;
  inwards.z = -hit.normal.z * m.radius;
  above.x = hit.point.x - inwards.x / 2;
  above.y = m.floor.point.y + profile.stepHeight + profile.skin;
  above.z = hit.point.z - inwards.z / 2;
  return !castNeedle(m, BLOCKING, above, inwards, riser);
}

/** Moves the end of `drive` out of the surface that it has hit. A walker goes up a ramp, and along a wall. */
function leaveSurface({ hit, capsule }: Mover, walks: boolean): void {
  const { normal } = hit;
  // A slop more, or the next sweep would meet this surface again and hide the one behind it.
  const depth = capsule.slop - (drive.x * normal.x + drive.y * normal.y + drive.z * normal.z) * (1 - hit.fraction);
  if (walks && isGentle(hit)) {
    drive.y += depth / normal.y;
    return;
  }
  if (walks) normal.y = 0;
  normal.normalize();
  drive.x += normal.x * depth;
  drive.y += normal.y * depth;
  drive.z += normal.z * depth;
}
