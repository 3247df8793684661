import { box, cos, floor, move, tiles, times } from '../../support/shapes.js';
import {
  always,
  at,
  during,
  GAP,
  grounded,
  heading,
  keepsSpeed,
  level,
  near,
  STAND,
  standsAt,
  still,
  touches,
  within,
} from './checks.js';

const cliffs = (gap) => [box([-20, -10, -20], [-gap / 2, 0, 20]), box([gap / 2, -10, -20], [20, 0, 20])];
const ledge = [box([-20, -3, -20], [0, 0, 20]), move(floor(), [0, -3, 0])];

export default [
  {
    name: 'flat-run',
    about: 'Runs straight and level at full speed, and stops when the input does.',
    meshes: [floor()],
    start: [0, 0, 0],
    seconds: 4,
    variants: { 'usual gravity': {}, 'heavy gravity at 30 Hz': { tuning: { gravity: 40 }, dt: 1 / 30 } },
    input: (t) => (t < 2 ? heading(0) : STAND),
    check: (trace) =>
      keepsSpeed(during(trace, 0.6, 2), 4.75) ??
      level(trace) ??
      standsAt(trace.at(-1), 0) ??
      near('sideways drift', trace.at(-1).z, 0, 0.01) ??
      within('stopping distance', trace.at(-1).x - at(trace, 2).x, 0, 1.5) ??
      still(during(trace, 3)),
  },
  {
    name: 'floor-seams',
    about: 'Seams between separate floor tiles cause no bump and no loss of speed.',
    meshes: tiles(12, 1),
    start: [-5, 0, 0],
    seconds: 2,
    variants: { 'along a seam': { input: () => heading(0) }, 'across seams': { input: () => heading(27) } },
    check: (trace) => keepsSpeed(during(trace, 0.6), 4.75) ?? level(trace),
  },
  {
    name: 'wall-seams',
    about: 'Pressed at 30 degrees into a wall of separate panels, slides along it without catching.',
    meshes: [floor(), ...times(20, (i) => box([i - 2, 0, 0.5], [i - 1, 3, 0.7]))],
    start: [0, 0, 0],
    seconds: 3,
    input: () => heading(30),
    check: (trace) => keepsSpeed(during(trace, 1), 0.95 * 5 * cos(30)) ?? level(trace) ?? touches(0.5 - trace.at(-1).z),
  },
  {
    name: 'tight-corridor',
    about: 'Runs through a corridor 6 cm wider than the capsule while steering into its walls.',
    meshes: [floor(), box([-2, 0, 0.38], [20, 3, 1]), box([-2, 0, -1], [20, 3, -0.38])],
    start: [0, 0, 0],
    seconds: 3,
    input: (t) => heading(t < 1.5 ? 10 : -10),
    check: (trace) => keepsSpeed(during(trace, 0.6), 4.5) ?? level(trace),
  },
  {
    name: 'low-doorway',
    about: 'Slides along a wall and into a doorway with less headroom than the step height.',
    meshes: [floor(), box([0, 0, -10], [0.3, 3, 0]), box([0, 0, 1.6], [0.3, 3, 10]), box([0, 1.9, 0], [0.3, 3, 1.6])],
    start: [-1, 0, -2],
    seconds: 3,
    input: () => heading(30),
    check: (trace) => within('distance past the doorway', trace.at(-1).x, 2) ?? level(trace),
  },
  {
    name: 'crack-crossing',
    about: 'Runs over a 30 cm crack between two cliffs, dipping no more than the round foot does (3.4 cm).',
    meshes: cliffs(0.3),
    start: [-4, 0, 0],
    seconds: 2,
    input: () => heading(0),
    check: (trace) =>
      within('distance past the crack', trace.at(-1).x, 4.5) ??
      always('height', trace, (s) => s.y, -0.05, GAP) ??
      grounded(trace),
  },
  {
    name: 'crack-rest',
    about: 'Dropped into a 60 cm crack between two cliffs, rests on both edges (17 cm down) and can get out.',
    meshes: cliffs(0.6),
    start: [0.02, 0.5, 0],
    seconds: 6,
    input: (t) => (t < 2 ? STAND : [...heading(0), t > 3 && t < 4.5 && t % 0.2 < 0.1]),
    check: (trace) =>
      within('height at rest', at(trace, 2).y, -0.19, GAP) ??
      still(during(trace, 1, 2)) ??
      within('distance from the crack', trace.at(-1).x, 1) ??
      standsAt(trace.at(-1), 0),
  },
  {
    name: 'ledge-perch',
    about: 'Stays put with its axis 15 cm beyond a ledge, and can walk back.',
    meshes: ledge,
    start: [0.15, 0, 0],
    seconds: 4,
    input: (t) => (t < 3 ? STAND : heading(180)),
    check: (trace) =>
      near('overhang', at(trace, 3).x, 0.15, 0.02) ??
      still(during(trace, 0, 3)) ??
      grounded(trace) ??
      within('distance walked back', -trace.at(-1).x, 3),
  },
  {
    name: 'ledge-run-off',
    about: 'Running off a 3 m ledge is a free fall (3.9 m forward, plus up to a radius), not a pull downwards.',
    meshes: ledge,
    start: [-10, 0, 0],
    seconds: 4,
    input: () => heading(0),
    check: (trace) =>
      within('landing distance', trace.find((s) => s.y < -2.95)?.x ?? NaN, 3.4, 4.5) ?? standsAt(trace.at(-1), -3),
  },
].map((c) => ({ group: 'walk', ...c }));
