// The record that is being answered.
import { CENTRE, FLAGS, FRAME, MASK, MOVE, ONLY, SLOT_BYTES, TURNED } from '../query-layout';
import { entityOf, layersOf } from './collider';
import { combine, narrowed } from './lanes';
import { readPoseVector, scratch } from './scratch';

let record: usize = 0;

/** @inline */
export function turnTo(index: i32): void {
  record = scratch + index * SLOT_BYTES;
}

export function read(slot: i32): f32 {
  return load<f32>(record + slot * 4);
}

export function write(slot: i32, value: f32): void {
  store<f32>(record + slot * 4, value);
}

export function readWhole(slot: i32): i32 {
  return load<i32>(record + slot * 4);
}

export function writeWhole(slot: i32, value: i32): void {
  store<i32>(record + slot * 4, value);
}

export function readWide(slot: i32): f64 {
  return load<f64>(record + slot * 8);
}

export function writeWide(slot: i32, value: f64): void {
  store<f64>(record + slot * 8, value);
}

export function writeVector(slot: i32, v: v128): void {
  v128.store(record + slot * 4, v);
}

/** Its last lane is no part of it. @inline */
export function readMove(): v128 {
  return v128.load(record, MOVE * 4);
}

/** The probe's centre, as two pairs of f64. */
export function centreXY(): v128 {
  return v128.load(record, CENTRE * 8);
}

export function centreZ(): v128 {
  return v128.load64_zero(record, CENTRE * 8 + 16);
}

/** The probe's centre, from a point that is given in the same way. @inline */
export function centreFrom(xy: v128, z: v128): v128 {
  return narrowed(f64x2.sub(centreXY(), xy), f64x2.sub(centreZ(), z));
}

/** Rounded to f32. */
export function worldCentre(): v128 {
  return narrowed(centreXY(), centreZ());
}

/** Whether the question's filter lets a collider through. @inline */
export function isSeen(collider: usize): bool {
  if (!(layersOf(collider) & readWhole(MASK))) return false;
  const only = readWhole(ONLY);
  return only === 0 || (only > 0 ? i32(entityOf(collider)) === only : i32(entityOf(collider)) !== -only);
}

/** Most probes use the world's axes, which costs nothing. @inline */
export function isFrameTurned(): bool {
  return (readWhole(FLAGS) & TURNED) !== 0;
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
