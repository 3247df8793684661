// What every loader makes: named lists of triangles.

import { type Bounds, boundsOf, type Point, sizeOf } from '../../../math/bounds';

export type { Point };
/** Anticlockwise, seen from the front. */
export type Triangle = [Point, Point, Point];

export interface Part {
  name: string;
  triangles: Triangle[];
}

/** In metres, with Y up. */
export interface Level {
  name: string;
  /** Nine numbers for each triangle. */
  positions: Float64Array;
  bounds: Bounds;
  parts: { name: string; bounds: Bounds }[];
}

/** Reading this many takes about 2 GB of heap, which is all that Node may have. */
const MAX_TRIANGLES = 3_000_000;

export function checkTriangleCount(count: number): void {
  if (count <= MAX_TRIANGLES) return;
  const [found, limit] = [count, MAX_TRIANGLES].map((number) => number.toLocaleString('en'));
  throw new Error(`It has ${found} triangles, and the limit is ${limit}. Export only the collision geometry.`);
}

export function createLevel(name: string, parts: Part[], place = (point: Point): Point => point): Level {
  const count = parts.reduce((sum, { triangles }) => sum + triangles.length, 0);
  if (count === 0) throw new Error('It has no triangles.');
  checkTriangleCount(count);

  const positions = new Float64Array(9 * count);
  let end = 0;
  const placed = parts.map((part) => {
    const begin = end;
    for (const triangle of part.triangles) {
      for (const corner of triangle) {
        if (!corner.every(Number.isFinite)) throw new Error(`A vertex of "${part.name}" is not three numbers.`);
        positions.set(place(corner), end);
        end += 3;
      }
    }
    return { name: part.name, bounds: boundsOf(positions.subarray(begin, end)) };
  });
  return { name, positions, bounds: boundsOf(positions), parts: placed };
}

export function* trianglesOf({ positions: p }: Level): Generator<Triangle> {
  const corner = (at: number): Point => [p[at], p[at + 1], p[at + 2]];
  for (let at = 0; at < p.length; at += 9) yield [corner(at), corner(at + 3), corner(at + 6)];
}

/** Metres. A character's feet are up to this far outside the box of what it touches. */
const REACH = 0.5;

/** The name of the smallest part whose box a point is at. */
export function partAt({ parts }: Level, point: Point): string {
  const diagonal = (bounds: Bounds): number => Math.hypot(...sizeOf(bounds));
  const around = parts.filter(({ bounds: { min, max } }) =>
    point.every((value, axis) => value >= min[axis] - REACH && value <= max[axis] + REACH),
  );
  return around.sort((a, b) => diagonal(a.bounds) - diagonal(b.bounds))[0]?.name ?? '';
}
