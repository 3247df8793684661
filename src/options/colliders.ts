// What a game may say about a collider or a volume, besides its shape.

import type { ReadonlyQuat, ReadonlyVec3 } from 'gl-matrix';
import type { Geometry } from '../../collision/level';
import { MAX_SPEED } from '../../components/limits';
import {
  between,
  bits,
  type Check,
  copyOptions,
  flag,
  type Optional,
  orNull,
  quaternion,
  reject,
  vector,
  wholeBetween,
} from './checks';

export interface Placement {
  position: ReadonlyVec3;
  rotation: ReadonlyQuat;
  /** A bit for each layer that the shape is on. */
  layers: number;
}

export interface Surface {
  /** The collider can be moved with `moveCollider`. */
  kinematic: boolean;
  /** Kilograms. A kinematic collider with a mass gets impulse events when characters push it or stand on it. */
  mass: number | null;
  /** True makes all but upright faces floors, and false none. With null, each character's slope limit decides. */
  walkable: boolean | null;
  /** Whether a walker may step up on to the collider. */
  steppable: boolean;
  /** Multiplies a walker's ground friction and braking. */
  friction: number;
  /** The velocity at which the surface carries its riders, in metres a second along the collider's own axes. */
  conveyor: ReadonlyVec3;
  /** A whole number of the game's own, which `FloorState.material` and hits report. */
  material: number;
  /** A closed mesh has an inside, and pushes out whoever is there. The other shapes are solid anyway. */
  solid: boolean;
  /** The collider blocks only from above, and a character can go down through it with `Input.drop`. */
  oneWay: boolean;
}

export interface Filling {
  /** Characters swim in the volume. */
  water: boolean;
  /** A character or a collider that the volume moves with. The volume's pose is then relative to the parent's. */
  parent: number | null;
  /** Multiplies the cost of paths to goals within the volume. `Infinity` closes the volume to paths. */
  navCost: number;
}

export type Settings = Placement & Surface & Filling;

export const DEFAULTS: Settings = {
  position: [0, 0, 0],
  rotation: [0, 0, 0, 1],
  layers: 1,
  kinematic: false,
  mass: null,
  walkable: null,
  steppable: true,
  friction: 1,
  conveyor: [0, 0, 0],
  material: 0,
  solid: false,
  oneWay: false,
  water: false,
  parent: null,
  navCost: 1,
};

export const checkMaterial = wholeBetween(-(2 ** 31), 2 ** 31 - 1);

const velocity: Check = (name, value) => {
  vector(name, value);
  if (Array.from(value as ReadonlyVec3).some((speed) => Math.abs(speed) > MAX_SPEED))
    reject(name, `within ±${MAX_SPEED}`, value);
};

export const PLACEMENT_CHECKS: Record<keyof Placement, Check> = {
  position: vector,
  rotation: quaternion,
  layers: bits,
};

export const VOLUME_CHECKS = {
  ...PLACEMENT_CHECKS,
  water: flag,
  navCost: between(1, Infinity),
  parent: orNull(wholeBetween(1, 2 ** 31 - 1)),
};

export const SURFACE_CHECKS: Record<keyof Surface, Check> = {
  kinematic: flag,
  mass: orNull(between(1e-6, 1e12)),
  walkable: orNull(flag),
  steppable: flag,
  friction: between(0, 1e6),
  conveyor: velocity,
  material: checkMaterial,
  solid: flag,
  oneWay: flag,
};

/** Copies checked options over other settings, so that a game can reuse its vectors. */
export function withOptions(settings: Settings, options: Optional<Settings>): Settings {
  const merged = { ...settings, ...copyOptions(options, settings) } as Settings;
  if (merged.mass !== null && !merged.kinematic) reject('mass', 'given only for a kinematic collider', merged.mass);
  if (merged.oneWay && merged.solid) throw new TypeError('A collider can be oneWay or solid, not both.');
  return merged;
}

export function checkSolid(geometry: Geometry | null, { solid }: Settings): void {
  if (solid && geometry?.mesh?.closed === false)
    throw new RangeError('solid needs a closed mesh, but this one has an edge with a triangle on only one side.');
}
