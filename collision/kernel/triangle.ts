// A stored triangle fills one cache line: the corners' x, y and z, each as lanes a, b, c, a, then the normal.
import { vector, xOf, yOf, zOf } from './lanes';

export const TRIANGLE_BYTES = 64;

export function cornersX(triangle: usize): v128 {
  return v128.load(triangle);
}

export function cornersY(triangle: usize): v128 {
  return v128.load(triangle, 16);
}

export function cornersZ(triangle: usize): v128 {
  return v128.load(triangle, 32);
}

/** Of unit length, or zero for a triangle without area, which then acts as its edges. */
export function normalOf(triangle: usize): v128 {
  return v128.load(triangle, 48);
}

export function storeTriangle(triangle: usize, a: v128, b: v128, c: v128): void {
  v128.store(triangle, f32x4(xOf(a), xOf(b), xOf(c), xOf(a)));
  v128.store(triangle, f32x4(yOf(a), yOf(b), yOf(c), yOf(a)), 16);
  v128.store(triangle, f32x4(zOf(a), zOf(b), zOf(c), zOf(a)), 32);
  v128.store(triangle, unitNormal(a, b, c), 48);
}

// In f64, because a sliver's normal is the small difference of large products.
function unitNormal(a: v128, b: v128, c: v128): v128 {
  const ux = f64(xOf(b)) - xOf(a);
  const uy = f64(yOf(b)) - yOf(a);
  const uz = f64(zOf(b)) - zOf(a);
  const vx = f64(xOf(c)) - xOf(a);
  const vy = f64(yOf(c)) - yOf(a);
  const vz = f64(zOf(c)) - zOf(a);
  const x = uy * vz - uz * vy;
  const y = uz * vx - ux * vz;
  const z = ux * vy - uy * vx;
  const length = sqrt(x * x + y * y + z * z);
  return length > 0 ? vector(f32(x / length), f32(y / length), f32(z / length)) : vector(0, 0, 0);
}
