import type { CharacterComponents, CharacterWorld } from 'bitecs-character';
import type { InstancedMesh, TypedArray } from 'three';
import { type Check, checkOptions, reject } from '../options/checks';
import { updateBounds } from './bounds';
import { checkEntities, componentsOf } from './checks';

export interface InstanceOptions {
  /** The capsule that the model was made for. Each instance is then stretched to its own, as when it crouches. */
  fit?: { radius: number; height: number } | undefined;
}

const checkFit: Check = (name, value) => {
  const fit = value as InstanceOptions['fit'];
  if (!(fit && fit.radius > 0 && fit.height > 0)) reject(name, 'a radius and a height, both above zero', value);
};
const CHECKS = { fit: checkFit };

/** Gives a mesh one instance for each character, in order, at its interpolated pose. The model's origin is its feet. */
export function writeInstances(
  world: CharacterWorld,
  mesh: InstancedMesh,
  eids: ArrayLike<number>,
  options: InstanceOptions = {},
): void {
  const c = componentsOf(world);
  checkEntities(c, eids);
  checkRoom(mesh, eids.length);
  checkOptions('writeInstances', options, CHECKS);

  const { instanceMatrix } = mesh;
  writeMatrices(c, eids, instanceMatrix.array, options.fit);
  mesh.count = eids.length;
  instanceMatrix.clearUpdateRanges();
  instanceMatrix.addUpdateRange(0, 16 * eids.length);
  instanceMatrix.needsUpdate = true;
  // A crowd's shader often animates vertices beyond the model's bounds.
  mesh.frustumCulled = false;
  updateBounds(mesh);
}

function checkRoom(mesh: InstancedMesh, count: number): void {
  if (!mesh?.isInstancedMesh) throw new TypeError('writeInstances needs a three.js InstancedMesh.');
  const room = mesh.instanceMatrix.count;
  if (count > room) throw new RangeError(`The mesh has room for ${room} instances, and there are ${count} characters.`);
}

function writeMatrices(
  c: CharacterComponents,
  eids: ArrayLike<number>,
  out: TypedArray,
  fit: InstanceOptions['fit'],
): void {
  const { RenderPosition, RenderRotation, Capsule } = c;
  for (let i = 0, at = 0; i < eids.length; i++, at += 16) {
    const eid = eids[i];
    const x = RenderRotation.x[eid];
    const y = RenderRotation.y[eid];
    const z = RenderRotation.z[eid];
    const w = RenderRotation.w[eid];
    const wide = fit ? Capsule.radius[eid] / fit.radius : 1;
    const tall = fit ? Capsule.height[eid] / fit.height : 1;
    out[at] = (1 - 2 * (y * y + z * z)) * wide;
    out[at + 1] = 2 * (x * y + w * z) * wide;
    out[at + 2] = 2 * (x * z - w * y) * wide;
    out[at + 4] = 2 * (x * y - w * z) * tall;
    out[at + 5] = (1 - 2 * (x * x + z * z)) * tall;
    out[at + 6] = 2 * (y * z + w * x) * tall;
    out[at + 8] = 2 * (x * z + w * y) * wide;
    out[at + 9] = 2 * (y * z - w * x) * wide;
    out[at + 10] = (1 - 2 * (x * x + y * y)) * wide;
    out[at + 12] = RenderPosition.x[eid];
    out[at + 13] = RenderPosition.y[eid];
    out[at + 14] = RenderPosition.z[eid];
    out[at + 3] = out[at + 7] = out[at + 11] = 0;
    out[at + 15] = 1;
  }
}
