// The probe's frame, in which its axis is Y. Most probes use the world's, which costs nothing.
import { FRAME } from '../exchange';
import { add, allX, allY, allZ, mul } from './lanes';
import { readVector } from './scratch';

export let isFrameTurned: bool = false;

export function setFrameTurned(turned: bool): void {
  isFrameTurned = turned;
}

/** One of the frame's axes, in the world. Only for a turned frame. */
export function frameAxis(axis: i32): v128 {
  return readVector(FRAME + axis * 3);
}

export function toWorld(v: v128): v128 {
  return isFrameTurned ? turnToWorld(v) : v;
}

function turnToWorld(v: v128): v128 {
  return add(add(mul(frameAxis(0), allX(v)), mul(frameAxis(1), allY(v))), mul(frameAxis(2), allZ(v)));
}
