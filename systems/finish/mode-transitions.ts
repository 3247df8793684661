// Ends a sub-step by changing to the mode that the place calls for: in or out of water, or back on to the navmesh.

import { BLOCKING } from '../../collision/filter';
import { ColliderFlag } from '../../components/collider-state';
import { Mode } from '../../components/movement-mode';
import { Near } from '../../components/vicinity';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import type { Simulation } from '../context/simulation';
import { Feature } from '../context/tick';
import { isFarFrom } from '../context/vicinity';
import { joinNavMesh } from '../modes/nav-walking';
import { takeOff } from '../motion/change-mode';
import { depenetrate } from '../motion/depenetrate';
import { clingToWater, measureImmersion } from '../motion/immersion';
import { hopOnToBank } from '../motion/shore';

// Shares of the capsule's height that are in water. The gap between them keeps the mode from flickering.
const STARTS_SWIMMING = 0.6;
const STOPS_SWIMMING = 0.5;

const start = new Vec3();

export function modeTransitionsSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { MovementMode, Position } = sim.components;
  const hasWater = (sim.features & Feature.Water) !== 0;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    const mode = MovementMode.mode[id];
    const rejoins =
      mode === Mode.Walking && MovementMode.groundMode[id] === Mode.NavWalking && !isHeldByCollider(sim, id);
    const wet = mode === Mode.Swimming || MovementMode.immersion[id] !== 0;
    const meetsWater = hasWater && (wet || !isFarFrom(sim, id, Near.Water, Position));
    if (!meetsWater && !rejoins) continue;
    const m = sim.load(id);
    if (rejoins) joinNavMesh(m, true);
    if (meetsWater) meetWater(m);
    m.store();
  }
}

/** The navmesh would take a walker off a passing platform or a head, or in every tick out of a press and back. */
function isHeldByCollider({ components: c }: Simulation, id: number): boolean {
  const onPlatform = c.ColliderState.flags[c.FloorState.collider[id]] & ColliderFlag.Moved;
  return (onPlatform | c.Crowding.onCharacter[id] | c.Crush.collider[id]) !== 0;
}

function meetWater(m: Mover): void {
  const { MovementMode } = m.components;
  measureImmersion(m);
  const immersion = MovementMode.immersion[m.id];
  const mode = MovementMode.mode[m.id];
  // At a volume's side the immersion jumps across the gap, so a swimmer has to leave that side behind.
  if (mode === Mode.Swimming && immersion < STOPS_SWIMMING && !clingToWater(m, STARTS_SWIMMING)) {
    takeOff(m, Mode.Falling);
    hopOnToBank(m);
  } else if (isDeepEnoughToSwim(m) && (mode === Mode.Walking || mode === Mode.Falling || mode === Mode.NavWalking)) {
    if (mode !== Mode.NavWalking || leaveLevelForWater(m)) takeOff(m, Mode.Swimming);
  }
}

/** Frees a nav-walker, which may overlap the level as a swimmer may not. False if that would take it out of the water. */
function leaveLevelForWater(m: Mover): boolean {
  depenetrate(m, BLOCKING, staysInWater);
  return isDeepEnoughToSwim(m);
}

/** Measures the immersion that the character would have after a push. */
function staysInWater(m: Mover, push: Vec3): boolean {
  if (push.isZero()) return true;
  start.copy(m.position);
  m.position.add(push);
  measureImmersion(m);
  m.position.copy(start);
  return isDeepEnoughToSwim(m);
}

function isDeepEnoughToSwim({ components, id }: Mover): boolean {
  return components.MovementMode.immersion[id] > STARTS_SWIMMING;
}
