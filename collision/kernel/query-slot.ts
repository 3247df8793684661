// Reads and writes the slot of the query that is running.
import { CENTRE, FLAGS, FRAME, MASK, MOVE, ONLY, SLOT_BYTES, TURNED } from '../query-layout';
import { entityOf, layersOf } from './broadphase/collider';
import { readPoseVector, scratch } from './scratch';
import { combine, narrowed } from './simd';

let slotAddress: usize = 0;

/** @inline */
export function selectSlot(index: i32): void {
  slotAddress = scratch + index * SLOT_BYTES;
}

export function readF32(field: i32): f32 {
  return load<f32>(slotAddress + field * 4);
}

export function writeF32(field: i32, value: f32): void {
  store<f32>(slotAddress + field * 4, value);
}

export function readI32(field: i32): i32 {
  return load<i32>(slotAddress + field * 4);
}

export function writeI32(field: i32, value: i32): void {
  store<i32>(slotAddress + field * 4, value);
}

export function readF64(field: i32): f64 {
  return load<f64>(slotAddress + field * 8);
}

export function writeF64(field: i32, value: f64): void {
  store<f64>(slotAddress + field * 8, value);
}

export function writeVector(field: i32, v: v128): void {
  v128.store(slotAddress + field * 4, v);
}

/** The query's move. The fourth lane holds the radius. @inline */
export function readMove(): v128 {
  return v128.load(slotAddress, MOVE * 4);
}

/** The capsule's centre, as two pairs of f64. */
export function centreXY(): v128 {
  return v128.load(slotAddress, CENTRE * 8);
}

export function centreZ(): v128 {
  return v128.load64_zero(slotAddress, CENTRE * 8 + 16);
}

/** The capsule's centre, relative to a point that is given as two pairs of f64. @inline */
export function centreFrom(xy: v128, z: v128): v128 {
  return narrowed(f64x2.sub(centreXY(), xy), f64x2.sub(centreZ(), z));
}

/** The capsule's centre in the world, rounded to f32. */
export function worldCentre(): v128 {
  return narrowed(centreXY(), centreZ());
}

/** Whether the query's filter lets a collider through. @inline */
export function passesFilter(collider: usize): bool {
  if (!(layersOf(collider) & readI32(MASK))) return false;
  const only = readI32(ONLY);
  return only === 0 || (only > 0 ? i32(entityOf(collider)) === only : i32(entityOf(collider)) !== -only);
}

/** Whether the capsule's up is other than the world's Y. @inline */
export function isFrameTurned(): bool {
  return (readI32(FLAGS) & TURNED) !== 0;
}

/** One of the frame's axes, in the world. Only for a turned frame. @rare */
export function frameAxis(axis: i32): v128 {
  return readPoseVector(FRAME + axis * 3);
}

/** @inline */
export function toWorld(v: v128): v128 {
  return isFrameTurned() ? turnToWorld(v) : v;
}

/** @rare */
export function turnToWorld(v: v128): v128 {
  return combine(frameAxis(0), frameAxis(1), frameAxis(2), v);
}
