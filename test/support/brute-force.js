// Distances by plain search, sharing no formula with the kernel.
import { Triangle, Vector3 } from 'three';

const point = new Vector3();
const closest = new Vector3();

/** The least value of a convex function on [low, high], and where it is. */
export function minimize(f, low, high) {
  for (let i = 0; i < 45; i++) {
    const third = (high - low) / 3;
    if (f(low + third) < f(high - third)) high -= third;
    else low += third;
  }
  return { at: low, value: f(low) };
}

function toSegment(a, b) {
  const edge = closest.subVectors(b, a);
  const along = Math.min(Math.max((point.dot(edge) - a.dot(edge)) / (edge.lengthSq() || 1), 0), 1);
  return edge.multiplyScalar(along).add(a).distanceTo(point);
}

export function pointDistance(triangle, x, y, z) {
  const { a, b, c } = triangle;
  point.set(x, y, z);
  if (triangle.getArea() < 1e-9) return Math.min(toSegment(a, b), toSegment(b, c), toSegment(c, a));
  return triangle.closestPointToPoint(point, closest).distanceTo(point);
}

/** From an upright axis that rises from `foot`. */
export function axisDistance(triangle, [x, y, z], axis) {
  return axis
    ? minimize((up) => pointDistance(triangle, x, y + up, z), 0, axis).value
    : pointDistance(triangle, x, y, z);
}

/** The first t in [0, 1] at which a convex function is down to `level`, or Infinity. */
export function firstReaching(f, level) {
  const lowest = minimize(f, 0, 1);
  if (lowest.value > level) return Infinity;
  let [low, high] = [0, lowest.at];
  for (let i = 0; i < 40; i++) {
    const middle = (low + high) / 2;
    if (f(middle) > level) low = middle;
    else high = middle;
  }
  return low;
}

export const toTriangles = (positions, place = (v) => v) =>
  Array.from(
    { length: positions.length / 9 },
    (_, t) => new Triangle(...[0, 3, 6].map((k) => place(new Vector3().fromArray(positions, 9 * t + k)))),
  );
