// A walled field round a keep. The keep's terrace has two flights of stairs, and its ramparts enclose a yard.
import type { Vector } from './state';

export interface Box {
  box: Vector;
  position: Vector;
}

export const HALF_FIELD = 48;
export const TERRACE_HEIGHT = 4;
const STEPS = 16;
const RISE = TERRACE_HEIGHT / STEPS;
const TREAD = 0.5;

/** A box over a range of X and a range of Z, with its top at `top`. */
function block([west, east]: number[], [north, south]: number[], top: number, height = top): Box {
  return {
    box: [east - west, height, south - north],
    position: [(west + east) / 2, top - height / 2, (north + south) / 2],
  };
}

/** `place` gets how far each step begins and ends from the terrace, and its height. */
const flight = (place: (near: number, far: number, top: number) => Box) =>
  Array.from({ length: STEPS - 1 }, (_, i) => place(i * TREAD, (i + 1) * TREAD, TERRACE_HEIGHT - (i + 1) * RISE));

const around = (centre: number, size: number) => [centre - size / 2, centre + size / 2];
const inEachQuarter = (x: number, z: number, size: number, top: number) =>
  [x, -x].flatMap((east) => [z, -z].map((south) => block(around(east, size), around(south, size), top)));

const FIELD = around(0, 2 * HALF_FIELD + 4);
const EDGES = [around(-HALF_FIELD - 1, 2), around(HALF_FIELD + 1, 2)];

/** Everything that stands still, by what it is made of. */
export const LEVEL = {
  ground: [block(FIELD, FIELD, 0, 1)],
  walls: EDGES.flatMap((edge) => [block(edge, FIELD, 5), block(around(0, 2 * HALF_FIELD), edge, 5)]),
  keep: [
    block([-13, 13], [-20, -8], TERRACE_HEIGHT),
    block([-13, -10], [-8, 9], TERRACE_HEIGHT),
    block([10, 13], [-8, 9], TERRACE_HEIGHT),
    block([-13, -3], [9, 12], TERRACE_HEIGHT),
    block([3, 13], [9, 12], TERRACE_HEIGHT),
  ],
  stairs: [
    ...flight((near, far, top) => block([-4, 4], [-8 + near, -8 + far], top)),
    ...flight((near, far, top) => block([-13 - far, -13 - near], [-18, -11], top)),
  ],
  pillars: [...inEachQuarter(22, 24, 2, 6), ...inEachQuarter(34, 10, 2, 6), ...inEachQuarter(9, 34, 2, 6)],
  crates: [...inEachQuarter(26, 4, 1.2, 0.8), ...inEachQuarter(15, 28, 1.2, 0.8), ...inEachQuarter(33, 31, 1.2, 0.8)],
};

/** The door when it is shut, the plate that shuts it, and the lift at the bottom. */
export const DOOR = block([-3, 3], [10, 11], 3.5);
export const PLATE = block([5.5, 8.5], [1, 4], 0.1);
export const LIFT = block([13.05, 17], [-4, 0], 0.3);
export const START: Vector = [0, 0.01, 19];
