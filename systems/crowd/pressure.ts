// Solves the pressure in a crowd, and checks the pushes against the level, of which the kernel's solver knows only one
// wall for each agent. Whoever followed a push that a wall then stopped would run into the one that it had pushed.

import * as agent from '../../collision/agent-layout';
import type { Agents } from '../../collision/agents';
import { BLOCKING } from '../../collision/filter';
import { isOnGround, Mode } from '../../components/movement-mode';
import { Carry } from '../../components/tick-state';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import type { Simulation } from '../context/simulation';
import { isGentle } from '../motion/floor/slopes';
import { isWithinStep } from '../motion/step-detection';

/** Holding one agent back can turn another into a wall, so the check is repeated, at most this often. */
const MAX_CHECKS = 3;
/** Walls that a push slides along. One more stops the push. */
const MAX_WALLS = 2;
/** In skins. A push that goes no further than this into a wall is left as it is. */
const TOLERATED = 0.5;

const drive = new Vec3();
const carried = new Vec3();

/** Runs on the calling thread, between two stages. `count` is the number of places in the tick's order. */
export function solvePressure(sim: Simulation, count: number): void {
  const { kernel } = sim.probe;
  if (!kernel.solvePressure()) return;
  for (let checks = 0; checks < MAX_CHECKS && stopPushesAtWalls(sim, count); checks++) kernel.holdBack();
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
  return !drive.equals(carried) && !agents.has(id, agent.FORCED);
}

function shortenDrive(m: Mover): boolean {
  const { components: c, id, frame } = m;
  const { agents } = m.probe;
  if (c.TickState.carry[id] === Carry.None) carried.clear();
  else carried.load(c.CarriedMove, id);
  agents.read(id, agent.DRIVE, drive);
  frame.toLocal(drive);
  drive.subtract(carried);
  if (drive.isZero() || !slideAlongLevel(m)) return false;
  drive.add(carried);
  frame.toWorld(drive);
  agents.write(id, agent.DRIVE, drive);
  return true;
}

/** Takes from `drive` what would go into the level, except a walker's ramps and steps. True if `drive` changed. */
function slideAlongLevel(m: Mover): boolean {
  const { hit, profile } = m;
  const { normal } = hit;
  const mode = m.components.MovementMode.mode[m.id];
  if (mode === Mode.NavWalking && !profile.navSweep) return false;
  let walls = 0;
  while (m.probe.sweep(BLOCKING, m.capsule, m.position, drive, hit)) {
    if (isOnGround(mode)) {
      if (isGentle(hit) || isWithinStep(m, hit)) break;
      normal.y = 0;
      normal.normalize();
    }
    const depth = -(drive.x * normal.x + drive.y * normal.y + drive.z * normal.z) * (1 - hit.fraction);
    if (depth <= TOLERATED * profile.skin) break;
    if (walls++ === MAX_WALLS) {
      drive.x *= hit.fraction;
      drive.y *= hit.fraction;
      drive.z *= hit.fraction;
      break;
    }
    // A slop more, or the next sweep would meet this wall again and hide the one behind it.
    drive.x += normal.x * (depth + m.capsule.slop);
    drive.y += normal.y * (depth + m.capsule.slop);
    drive.z += normal.z * (depth + m.capsule.slop);
  }
  return walls > 0;
}
