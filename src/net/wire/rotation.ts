// A unit quaternion in 32 bits, as its "smallest three": which part is largest, and ten bits for each of the others.

/** No part but the largest is above this. */
const MAX_PART = Math.SQRT1_2;
const PART_STEPS = 511;

export function packRotation(parts: Float64Array): number {
  let largest = 0;
  for (let i = 1; i < 4; i++) if (Math.abs(parts[i]) > Math.abs(parts[largest])) largest = i;
  const scale = (parts[largest] < 0 ? -PART_STEPS : PART_STEPS) / MAX_PART;
  let bits = largest;
  for (let i = 0; i < 4; i++)
    if (i !== largest) bits = (bits << 10) | ((Math.floor(parts[i] * scale + 0.5) + PART_STEPS) & 1023);
  return bits;
}

export function unpackRotation(bits: number): number[] {
  const parts = [20, 10, 0].map((shift) => ((((bits >> shift) & 1023) - PART_STEPS) * MAX_PART) / PART_STEPS);
  parts.splice(bits >>> 30, 0, Math.sqrt(Math.max(1 - parts.reduce((sum, part) => sum + part * part, 0), 0)));
  return parts;
}
