// Writes characters' poses into the game's own transform.
import type { Components } from '../../components';
import type { Registry } from '../ecs/registry';
import { type Check, checkOptions, isList, reject } from '../options/checks';

type Numbers = { [index: number]: number; readonly length: number };
/** A column for each coordinate, or an array for each entity. */
type Target<Field extends string> = Readonly<Record<Field, Numbers>> | (Numbers | undefined)[];

interface TransformTargets {
  position?: Target<'x' | 'y' | 'z'> | undefined;
  rotation?: Target<'x' | 'y' | 'z' | 'w'> | undefined;
}

/** The two arrays are reused, so copy from them. */
type TransformHook = (eid: number, position: Float64Array, rotation: Float64Array) => void;
export type Transform = TransformTargets | TransformHook;

type Positions = Components['Position'];
type Rotations = Components['Rotation'];

const POSITION_FIELDS = ['x', 'y', 'z'];
const ROTATION_FIELDS = ['x', 'y', 'z', 'w'];

function checkTarget(fields: string[]): Check {
  return (name, value) => {
    if (Array.isArray(value) || fields.every((field) => isList((value as Record<string, unknown> | null)?.[field])))
      return;
    reject(`transform.${name}`, `columns { ${fields.join(', ')} } or an array with an array for each entity`, value);
  };
}

export const checkTransform: Check = (name, value) => {
  if (typeof value === 'function') return;
  checkOptions(name, value, { position: checkTarget(POSITION_FIELDS), rotation: checkTarget(ROTATION_FIELDS) });
};

/** The length of the shortest column that cannot grow. */
export function rowsOf(transform: Transform | undefined): number {
  if (typeof transform !== 'object') return Infinity;
  const lengths = (target: object | undefined, fields: string[]): number[] =>
    fields
      .map((field) => (target as Record<string, unknown>)?.[field])
      .filter(ArrayBuffer.isView)
      .map((column) => (column as Float64Array).length);
  return Math.min(...lengths(transform.position, POSITION_FIELDS), ...lengths(transform.rotation, ROTATION_FIELDS));
}

export function writeTransform(
  transform: Transform,
  registry: Registry,
  positions: Positions,
  rotations: Rotations,
): void {
  if (typeof transform === 'function') {
    callHook(transform, registry, positions, rotations);
    return;
  }
  if (transform.position) writeTarget(transform.position, POSITION_FIELDS, registry, positions);
  if (transform.rotation) writeTarget(transform.rotation, ROTATION_FIELDS, registry, rotations);
}

function writeTarget(
  target: Target<string>,
  fields: string[],
  registry: Registry,
  source: Record<string, Float64Array>,
): void {
  for (let k = 0; k < fields.length; k++) {
    if (Array.isArray(target)) writeElement(target, k, registry, source[fields[k]]);
    else writeColumn(target[fields[k]], registry, source[fields[k]]);
  }
}

function writeColumn(column: Numbers, { ids, count }: Registry, source: Float64Array): void {
  for (let i = 0; i < count; i++) column[ids[i]] = source[ids[i]];
}

function writeElement(
  arrays: (Numbers | undefined)[],
  k: number,
  { ids, count }: Registry,
  source: Float64Array,
): void {
  for (let i = 0; i < count; i++) {
    const id = ids[i];
    arrays[id] ??= [];
    arrays[id][k] = source[id];
  }
}

const position = new Float64Array(3);
const rotation = new Float64Array(4);

function callHook(hook: TransformHook, registry: Registry, positions: Positions, rotations: Rotations): void {
  for (let i = 0; i < registry.count; i++) {
    const id = registry.ids[i];
    // An earlier call may have removed it.
    if (!registry.has(id)) continue;
    position[0] = positions.x[id];
    position[1] = positions.y[id];
    position[2] = positions.z[id];
    rotation[0] = rotations.x[id];
    rotation[1] = rotations.y[id];
    rotation[2] = rotations.z[id];
    rotation[3] = rotations.w[id];
    hook(id, position, rotation);
  }
}
