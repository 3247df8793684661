// Short names for f32x4 arithmetic. A "vector" holds x, y and z in its first three lanes.

export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

// The "pseudo" minimum and maximum are one instruction each; the IEEE ones are eight.
export function pmin(a: v128, b: v128): v128 {
  return f32x4.pmin(a, b);
}

export function pmax(a: v128, b: v128): v128 {
  return f32x4.pmax(a, b);
}

/** `pmin` for two scalars. @inline */
export function smaller(a: f32, b: f32): f32 {
  return xOf(pmin(splat(a), splat(b)));
}

/** `pmax` for two scalars. @inline */
export function larger(a: f32, b: f32): f32 {
  return xOf(pmax(splat(a), splat(b)));
}

export function unit(v: v128): v128 {
  return f32x4.div(v, splat(sqrt(dot(v, v))));
}

export function clamp(value: v128, low: v128, high: v128): v128 {
  return pmin(pmax(value, low), high);
}

export function splat(value: f32): v128 {
  return f32x4.splat(value);
}

export function vector(x: f32, y: f32, z: f32): v128 {
  return f32x4(x, y, z, 0);
}

export function upright(y: f32): v128 {
  return f32x4.replace_lane(splat(0), 1, y);
}

export function scaled(v: v128, factor: f32): v128 {
  return mul(v, splat(factor));
}

export function xOf(v: v128): f32 {
  return f32x4.extract_lane(v, 0);
}

export function yOf(v: v128): f32 {
  return f32x4.extract_lane(v, 1);
}

export function zOf(v: v128): f32 {
  return f32x4.extract_lane(v, 2);
}

export function splatX(v: v128): v128 {
  return v128.shuffle<f32>(v, v, 0, 0, 0, 0);
}

export function splatY(v: v128): v128 {
  return v128.shuffle<f32>(v, v, 1, 1, 1, 1);
}

export function splatZ(v: v128): v128 {
  return v128.shuffle<f32>(v, v, 2, 2, 2, 2);
}

export function splatW(v: v128): v128 {
  return v128.shuffle<f32>(v, v, 3, 3, 3, 3);
}

/** The first three lanes of one, and the last of another. */
export function withLast(v: v128, last: v128): v128 {
  return v128.shuffle<f32>(v, last, 0, 1, 2, 7);
}

/** The vector made of each argument's last lane. */
export function lastLanes(x: v128, y: v128, z: v128): v128 {
  return v128.shuffle<f32>(v128.shuffle<f32>(x, y, 2, 6, 3, 7), z, 2, 3, 7, 7);
}

/** The sum of three vectors, each times its own lane of `weights`. @rare */
export function combine(x: v128, y: v128, z: v128, weights: v128): v128 {
  return add(add(mul(x, splatX(weights)), mul(y, splatY(weights))), mul(z, splatZ(weights)));
}

/** The vector made of two pairs of f64. @inline */
export function narrowed(xy: v128, z: v128): v128 {
  return v128.shuffle<f32>(f32x4.demote_f64x2_zero(xy), f32x4.demote_f64x2_zero(z), 0, 1, 4, 5);
}

/** Negates the lanes in which `signs` is negative. @inline */
export function flipped(v: v128, signs: v128): v128 {
  return v128.xor(v, i32x4.shl(i32x4.shr_u(signs, 31), 31));
}

/** Lanes b, c, a, b of a, b, c. */
export function rotated(v: v128): v128 {
  return v128.shuffle<f32>(v, v, 1, 2, 0, 1);
}

/** The least of the first three lanes, in every lane. */
export function minLane(v: v128): v128 {
  return pmin(pmin(splatX(v), splatY(v)), splatZ(v));
}

export function maxLane(v: v128): v128 {
  return pmax(pmax(splatX(v), splatY(v)), splatZ(v));
}

/** The vector made of each argument's first lane. */
export function firstLanes(x: v128, y: v128, z: v128): v128 {
  return v128.shuffle<f32>(v128.shuffle<f32>(x, y, 0, 4, 1, 5), z, 0, 1, 4, 5);
}

/** A lane chosen at run time, in every lane. */
export function splatLane(v: v128, lane: i32): v128 {
  return i8x16.swizzle(v, i32x4.splat(0x03020100 + lane * 0x04040404));
}

export function dot(a: v128, b: v128): f32 {
  const product = mul(a, b);
  return xOf(product) + yOf(product) + zOf(product);
}

/** Four dot products at once, of one vector with four that are given a coordinate at a time. */
export function dots(v: v128, x: v128, y: v128, z: v128): v128 {
  return add(add(mul(splatX(v), x), mul(splatY(v), y)), mul(splatZ(v), z));
}

/** Whether a comparison held for x, y and z. */
export function allThree(comparison: v128): bool {
  return (i32x4.bitmask(comparison) & 7) === 7;
}

/** Half the surface area of a box, which is in proportion to the chance that a query meets the box. */
export function boxArea(low: v128, high: v128): f32 {
  const size = sub(high, low);
  return dot(size, rotated(size));
}

/** A few f32 roundings, as a share of the value. */
const ROUNDING: f32 = 5e-7;

/** More than rounding can have changed a value of this size. */
export function roundingOf(v: v128): v128 {
  return scaled(f32x4.abs(v), ROUNDING);
}
