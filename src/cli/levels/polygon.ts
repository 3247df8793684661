import earcut from 'earcut';
import { vec3 } from 'gl-matrix';
import type { Point, Triangle } from './level';

/** Newell's normal, which suits a concave polygon too. Its length is twice the area. */
export function normalOf(corners: Point[]): Point {
  const normal: Point = [0, 0, 0];
  corners.forEach(([x, y, z], i) => {
    const [nextX, nextY, nextZ] = corners[(i + 1) % corners.length];
    normal[0] += (y - nextY) * (z + nextZ);
    normal[1] += (z - nextZ) * (x + nextX);
    normal[2] += (x - nextX) * (y + nextY);
  });
  return normal;
}

/** Splits a polygon into triangles that face as it does. */
export function triangulate(corners: Point[]): Triangle[] {
  if (corners.length === 3) return [corners as Triangle];
  const normal = normalOf(corners);
  const facesRightWay = (triangle: Triangle): boolean => vec3.dot(normalOf(triangle), normal) > 0;

  // Engines draw a fan, and on a bent quad another diagonal would be another surface.
  const fan = corners.slice(2).map((corner, i): Triangle => [corners[0], corners[i + 1], corner]);
  if (fan.every(facesRightWay)) return fan;

  const extents = normal.map(Math.abs);
  const across = extents.indexOf(Math.max(...extents));
  const indices = earcut(corners.flatMap((corner) => corner.filter((_, axis) => axis !== across)));
  return Array.from({ length: indices.length / 3 }, (_, i) => {
    const [a, b, c] = indices.slice(3 * i, 3 * i + 3).map((index) => corners[index]);
    return facesRightWay([a, b, c]) ? [a, b, c] : [a, c, b];
  });
}
