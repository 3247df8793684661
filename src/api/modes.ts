import type { ReadonlyVec3 } from 'gl-matrix';
import { buildNavData } from '../../collision/nav/build';
import { NavMesh } from '../../collision/nav/nav-mesh';
import type { Triangles } from '../../collision/triangles';
import { MAX_ACCELERATION } from '../../components/limits';
import { FIRST_CUSTOM_MODE, isOnGround, Mode } from '../../components/movement-mode';
import { wake } from '../../systems/context/sleep';
import { between, reject, vector } from '../options/checks';
import { checkTriangles } from '../options/shapes';
import { setRow } from '../runtime/requests';
import { type CharacterWorld, type Runtime, runtimeForCharacter, runtimeOf } from '../runtime/runtime';

/** One of `Mode`, or a mode from `defineMode` or its `id`. */
export type ModeRef = number | { readonly id: number };

const checkAcceleration = between(0, MAX_ACCELERATION);

export function modeNumber({ sim, customModes }: Runtime, mode: ModeRef): number {
  const id = typeof mode === 'object' ? mode?.id : mode;
  if (!Number.isInteger(id) || !sim.tick.hasMode(id))
    reject('mode', 'one of Mode, or from defineMode in this world', id);
  if (typeof mode === 'object' && 'state' in mode && mode.state !== customModes[id - FIRST_CUSTOM_MODE]?.columns)
    throw new RangeError('This mode is from defineMode in another world. Define the mode in this world too.');
  if (id === Mode.NavWalking && !sim.tick.navMesh)
    throw new Error('Nav-walking needs a navmesh. Call setNavMesh first.');
  return id;
}

/** Gives a character another mode, which takes effect as the next tick begins. */
export function setMode(world: CharacterWorld, eid: number, mode: ModeRef): void {
  const runtime = runtimeForCharacter(world, eid);
  const { MovementMode } = runtime.components;
  const id = modeNumber(runtime, mode);
  MovementMode.mode[eid] = id;
  if (isOnGround(id)) MovementMode.groundMode[eid] = id;
  wake(runtime.components, eid);
}

/** Sets or replaces the surface that nav-walkers keep to, with Y up. `null` removes the navmesh. */
export function setNavMesh(world: CharacterWorld, triangles: Triangles | null): void {
  const runtime = runtimeOf(world);
  if (triangles !== null) checkTriangles('The navmesh', triangles);
  const data = triangles && buildNavData(triangles, runtime.allocate);
  if (triangles && !data)
    throw new RangeError('The navmesh has no triangle with any area, seen from above. Y has to be up.');
  runtime.sim.tick.navMesh = data && new NavMesh(data);
  runtime.sim.tick.wakeAll();
  runtime.goals.navMeshChanged();
  const { Nav } = runtime.components;
  for (let id = 0; id < Nav.triangle.length; id++) if (Nav.triangle[id] !== 0) Nav.triangle[id] = Nav.basis[id] = 0;
}

/** Makes a projectile accelerate towards a point, in metres a second squared. `null` ends the homing. */
export function setHoming(world: CharacterWorld, eid: number, target: ReadonlyVec3 | null, acceleration = 20): void {
  const { Homing } = runtimeForCharacter(world, eid).components;
  if (target !== null) vector('target', target);
  checkAcceleration('acceleration', acceleration);
  setRow(Homing, eid, target ?? [0, 0, 0]);
  Homing.acceleration[eid] = target ? acceleration : 0;
}
