// Describes the volumes that have a `navCost` as zones of the navmesh.
import type { Geometry, Pose } from '../../collision/level';
import type { Plane, Zone } from '../../collision/nav/zones';
import { CYLINDER } from '../../collision/query-layout';
import { Vec3 } from '../../math/vec3';
import type { ColliderSet } from '../colliders/collider-set';

/** Metres. A volume counts where it is this far under the navmesh, which floats, or this far over it, at a body's height. */
const REACH_BELOW = 0.5;
const REACH_ABOVE = 1;

const withOpposites = (normals: number[][]): number[][] => normals.flatMap((n) => [n, n.map((value) => -value)]);
const BOX_NORMALS = withOpposites([
  [0, 1, 0],
  [1, 0, 0],
  [0, 0, 1],
]);
/** A round volume counts as the eight-sided prism round it. */
const ROUND_NORMALS = [
  ...BOX_NORMALS,
  ...withOpposites([
    [Math.SQRT1_2, 0, Math.SQRT1_2],
    [Math.SQRT1_2, 0, -Math.SQRT1_2],
  ]),
];

export function zonesOf(colliders: ColliderSet): Zone[] {
  return colliders
    .movable()
    .flatMap(({ geometry, pose, settings: { navCost } }) =>
      geometry && navCost !== 1 ? { cost: navCost, planes: planesOf(geometry, pose) } : [],
    );
}

function planesOf({ kind, size, rounding }: Geometry, { position, rotation }: Pose): Plane[] {
  return (kind === CYLINDER || rounding > 0 ? ROUND_NORMALS : BOX_NORMALS).map((local) => {
    const normal = new Vec3().from(local);
    const support = rounding + (normal.y !== 0 ? size.y : normal.x !== 0 ? size.x : size.z);
    rotation.rotate(normal);
    const { x, y, z } = normal;
    const reach = Math.max(y * REACH_BELOW, -y * REACH_ABOVE);
    return [x, y, z, x * position.x + y * position.y + z * position.z + support + reach];
  });
}
