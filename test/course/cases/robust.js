import { box, cos, floor, mesh, move, profile, scale, stairs, times, turn } from '../../support/shapes.js';
import {
  apart,
  at,
  during,
  GAP,
  heading,
  highest,
  keepsSpeed,
  level,
  near,
  RADIUS,
  SINK,
  STAND,
  standsAt,
  still,
  TUNING,
  touches,
  within,
} from './checks.js';

const thinWall = box([0, 0, -20], [0.02, 5, 20]);
const FAR = [10000, 0, 10000];

/** The character, its world and its gravity, all `k` times the usual size. */
function sized(k) {
  const { maxSlopeDegrees, ...lengths } = TUNING;
  const slack = GAP * Math.max(1, k);
  return {
    meshes: [stairs(4, 0.25, 0.5), box([5, 1, -5], [6, 2, 5])].map((shape) => scale(shape, k)),
    tuning: Object.fromEntries(Object.entries(lengths).map(([key, value]) => [key, value * k])),
    start: [-2 * k, 0, 0],
    seconds: 4,
    input: () => heading(0),
    check: (trace) =>
      within('height of the feet', trace.at(-1).y, k - SINK, k + slack) ??
      within('gap to the wall', (5 - RADIUS) * k - trace.at(-1).x, -SINK, slack) ??
      still(during(trace, 3)),
  };
}

export default [
  {
    name: 'thin-wall-fast',
    about: 'At 150 m/s, is stopped by a wall 2 cm thick.',
    meshes: [floor(80), thinWall],
    tuning: { maxSpeed: 150, acceleration: 1500 },
    start: [-60, 0, 0],
    seconds: 1.5,
    input: () => heading(0),
    check: (trace) => touches(-trace.at(-1).x) ?? standsAt(trace.at(-1), 0),
  },
  {
    name: 'long-fall',
    about: 'After a 400 m fall, lands on a floor of no thickness and stays there.',
    meshes: [
      profile(
        [
          [-10, 0],
          [10, 0],
        ],
        10,
      ),
    ],
    start: [1, 400, 2],
    settle: 0,
    seconds: 20,
    input: () => STAND,
    check: (trace) =>
      standsAt(trace.at(-1), 0) ?? still(during(trace, 19)) ?? near('drift', apart(trace.at(-1), trace[0]), 0, 0.02),
  },
  {
    name: 'frame-hitch',
    about: 'A half-second frame just short of a thin wall carries it through neither wall nor floor.',
    meshes: [floor(), thinWall],
    start: [-5.5, 0, 0],
    dt: (t) => (t > 0.99 && t < 1.1 ? 0.5 : 1 / 60),
    seconds: 3,
    input: () => heading(0),
    check: (trace) => touches(-trace.at(-1).x) ?? level(trace),
  },
  {
    name: 'spawn-embedded',
    about: 'Spawned 20 cm into the level, is free within half a second, is not flung, and can walk.',
    meshes: [floor(), box([2, 0, -5], [3, 3, 5])],
    settle: 0,
    grace: 0.5,
    seconds: 2,
    variants: { floor: { start: [0, -0.2, 0] }, wall: { start: [1.85, 0.03, 0] }, both: { start: [1.85, -0.2, 0] } },
    input: (t) => (t < 1 ? STAND : heading(180)),
    check: (trace) =>
      standsAt(at(trace, 1), 0) ??
      within('greatest height', highest(trace), -SINK, 0.2) ??
      within('distance pushed', apart(at(trace, 1), trace[0]), 0, 0.5) ??
      within('distance walked', at(trace, 1).x - trace.at(-1).x, 3),
  },
  {
    name: 'far-from-origin',
    about: 'Stairs, a wall slide and standing still work as usual 10 km out along x and z.',
    meshes: [stairs(4, 0.18, 0.28), box([-5, 0, 0.5], [30, 4, 1])].map((shape) => move(shape, FAR)),
    start: [FAR[0] - 2, 0, FAR[2]],
    seconds: 6,
    input: (t) => (t < 4 ? heading(30) : STAND),
    check: (trace) =>
      standsAt(trace.at(-1), 0.72) ??
      keepsSpeed(during(trace, 2.5, 4), 0.9 * 5 * cos(30), 5.2) ??
      level(during(trace, 2.5)) ??
      still(during(trace, 5)),
  },
  {
    name: 'tiny-character',
    about: 'A character 36 cm tall climbs stairs and is stopped by a wall made to its scale.',
    ...sized(0.2),
  },
  {
    name: 'giant-character',
    about: 'A character 18 m tall climbs stairs and is stopped by a wall made to its scale.',
    ...sized(10),
  },
  {
    name: 'huge-triangles',
    about: 'Slides smoothly along a wall and over a floor whose triangles are 2 km long.',
    meshes: [floor(1000), box([-1000, 0, 0.5], [1000, 100, 10])].map((shape) => turn(shape, 'y', -20)),
    start: [0, 0, 0],
    seconds: 4,
    input: () => heading(50),
    check: (trace) => keepsSpeed(during(trace, 1), 0.9 * 5 * cos(30)) ?? level(trace),
  },
  {
    name: 'sliver-triangles',
    about: 'A floor of 60 m slivers, with triangles of no area among them, is as smooth as any other.',
    meshes: [
      profile([
        [-30, 0],
        ...times(40, (i) => [
          [i / 10, 0],
          [i / 10, 0],
          [i / 10 + 0.001, 0],
        ]).flat(),
        [30, 0],
      ]),
      mesh(
        [
          [5, 0, -9],
          [5, 0, 0],
          [5, 0, 9],
          [6, 0, -9],
          [6, 0, 9],
        ],
        [
          [0, 1, 2],
          [1, 1, 1],
          [0, 2, 4],
          [0, 4, 3],
        ],
      ),
    ],
    start: [-3, 0, 0],
    seconds: 2.5,
    input: () => heading(10),
    check: (trace) => keepsSpeed(during(trace, 0.6), 4.75) ?? level(trace),
  },
].map((c) => ({ group: 'robust', ...c }));
