// What everyone but its owner is told of a character: enough to draw it, animate it and bump into it.
import type { CharacterComponents } from 'bitecs-character';

/** Three bytes: the flags take the fourth. */
const ID = 0;
const FLAGS = 3;
const POSITION = 4;
const ROTATION = 16;
const VELOCITY = 20;
const MODE = 23;
const RADIUS = 24;
const HEIGHT = 26;
const PROFILE = 28;
export const RECORD_BYTES = 30;

enum Flag {
  Grounded = 1,
  Crouched = 2,
}

/** About 5 mm, which lets an i32 reach the edge of the world. */
const STEPS_PER_METRE = 200;
/** An i8 then reaches about 32 m/s. */
const STEPS_PER_SPEED = 4;
/** A u16 holds the square root of a size, so that both a mouse and a giant are close. */
const SIZE_STEPS = 2000;
/** Three parts of a quaternion have ten bits each. The largest is left out, so none of them is above this. */
const LARGEST_PART = Math.SQRT1_2;
const PART_STEPS = 511;

export interface Sample {
  readonly id: number;
  readonly position: number[];
  readonly rotation: number[];
  readonly velocity: number[];
  readonly mode: number;
  readonly grounded: boolean;
  readonly crouched: boolean;
  readonly radius: number;
  readonly height: number;
  readonly profile: number;
}

export function writeRecord(view: DataView, c: CharacterComponents, eid: number): void {
  const flags = (c.FloorState.grounded[eid] ? Flag.Grounded : 0) | (c.MovementMode.crouched[eid] ? Flag.Crouched : 0);
  view.setUint32(ID, eid, true);
  view.setUint8(FLAGS, flags);
  for (const [i, axis] of (['x', 'y', 'z'] as const).entries()) {
    view.setInt32(POSITION + 4 * i, Math.round(c.Position[axis][eid] * STEPS_PER_METRE), true);
    view.setInt8(VELOCITY + i, Math.min(Math.max(Math.round(c.Velocity[axis][eid] * STEPS_PER_SPEED), -127), 127));
  }
  view.setUint32(
    ROTATION,
    packRotation([c.Rotation.x[eid], c.Rotation.y[eid], c.Rotation.z[eid], c.Rotation.w[eid]]),
    true,
  );
  view.setUint8(MODE, c.MovementMode.mode[eid]);
  view.setUint16(RADIUS, Math.ceil(Math.sqrt(c.Capsule.radius[eid]) * SIZE_STEPS), true);
  view.setUint16(HEIGHT, Math.floor(Math.sqrt(c.Capsule.height[eid]) * SIZE_STEPS), true);
  view.setUint16(PROFILE, c.MovementMode.profile[eid], true);
}

export function readRecord(record: Uint8Array): Sample {
  const view = new DataView(record.buffer, record.byteOffset, RECORD_BYTES);
  const [radius, height] = [RADIUS, HEIGHT]
    .map((at) => view.getUint16(at, true) / SIZE_STEPS)
    .map((root) => root * root);
  return {
    id: view.getUint32(ID, true) & 0xffffff,
    position: [0, 1, 2].map((i) => view.getInt32(POSITION + 4 * i, true) / STEPS_PER_METRE),
    rotation: unpackRotation(view.getUint32(ROTATION, true)),
    velocity: [0, 1, 2].map((i) => view.getInt8(VELOCITY + i) / STEPS_PER_SPEED),
    mode: record[MODE],
    grounded: (record[FLAGS] & Flag.Grounded) !== 0,
    crouched: (record[FLAGS] & Flag.Crouched) !== 0,
    radius,
    height: Math.max(height, 2 * radius),
    profile: view.getUint16(PROFILE, true),
  };
}

function packRotation(parts: number[]): number {
  const largest = parts.reduce((best, part, i) => (Math.abs(part) > Math.abs(parts[best]) ? i : best), 0);
  const sign = parts[largest] < 0 ? -1 : 1;
  const steps = (part: number): number => (Math.round((sign * part * PART_STEPS) / LARGEST_PART) + PART_STEPS) & 1023;
  return parts.filter((_, i) => i !== largest).reduce((bits, part) => (bits << 10) | steps(part), largest);
}

function unpackRotation(bits: number): number[] {
  const parts = [20, 10, 0].map((shift) => ((((bits >> shift) & 1023) - PART_STEPS) * LARGEST_PART) / PART_STEPS);
  parts.splice(bits >>> 30, 0, Math.sqrt(Math.max(1 - parts.reduce((sum, part) => sum + part * part, 0), 0)));
  return parts;
}
