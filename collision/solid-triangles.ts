// A solid as triangles that face outwards, for navmesh builders.
import { Angle } from '../math/angle';
import { Vec3 } from '../math/vec3';
import type { Geometry } from './level';
import { CYLINDER } from './query-layout';

/** Sides to a quarter of a circle. The surface is then within 2% of a radius of the true one. */
const QUARTER = 4;

type Pair = [number, number];

function unitCircle(): Pair[] {
  const angle = new Angle();
  return Array.from({ length: 4 * QUARTER }, (_, i) => {
    angle.radians = (i * Math.PI) / (2 * QUARTER);
    angle.resolve();
    return [angle.cos, angle.sin];
  });
}

/** Three numbers for each corner, in the solid's own axes. Each solid is one outline, scaled at several heights. */
export function solidTriangles({ kind, size, rounding }: Geometry): number[] {
  if (rounding > 0 && size.x + size.z > 0) {
    // A rounded border is made square, so that paths keep clear of it.
    const outer = new Vec3().from(size.toArray().map((half) => half + rounding));
    return solidTriangles({ kind, mesh: null, size: outer, rounding: 0 });
  }
  const circle = unitCircle();
  const radius = rounding || size.x;
  const outline: Pair[] =
    kind === CYLINDER || rounding > 0
      ? circle.map(([x, z]) => [x * radius, z * radius])
      : [
          [size.x, size.z],
          [-size.x, size.z],
          [-size.x, -size.z],
          [size.x, -size.z],
        ];
  const upper: Pair[] =
    rounding > 0
      ? circle.slice(0, QUARTER + 1).map(([cos, sin]) => [sin, size.y + cos * rounding])
      : [
          [0, size.y],
          [1, size.y],
        ];
  const rings = [...upper, ...upper.map(([scale, y]): Pair => [scale, -y]).reverse()].map(([scale, y]) =>
    outline.map(([x, z]) => [x * scale, y, z * scale]),
  );
  return rings.slice(1).flatMap((ring, r) =>
    ring.flatMap((corner, i) => {
      const [above, next] = [rings[r], (i + 1) % ring.length];
      return [above[i], ring[next], corner, above[i], above[next], ring[next]].flat();
    }),
  );
}
