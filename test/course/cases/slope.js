import { cos, profile, ramp, tan } from '../../support/shapes.js';
import {
  APEX,
  always,
  at,
  during,
  flight,
  GAP,
  grounded,
  heading,
  highest,
  keepsSpeed,
  level,
  near,
  SINK,
  STAND,
  standoff,
  standsAt,
  still,
  within,
} from './checks.js';

const climbs = (degrees) => ({
  meshes: [ramp(degrees, 3)],
  start: [-2, 0, 0],
  seconds: 3,
  input: () => heading(0),
  check: (trace) => standsAt(trace.at(-1), 3) ?? grounded(trace.filter((s) => s.y < 2.5)),
});

export default [
  {
    name: 'slope-stand',
    about: 'Stopped on a walkable slope, does not creep.',
    start: [-1, 0, 0],
    seconds: 7,
    variants: { '10 degrees': { meshes: [ramp(10, 10)] }, '40 degrees': { meshes: [ramp(40, 10)] } },
    input: (t) => (t < 1 ? heading(20) : STAND),
    check: (trace) =>
      still(during(trace, 2)) ?? grounded(during(trace, 2)) ?? within('distance up the slope', trace.at(-1).x, 1.5),
  },
  { name: 'slope-under-limit', about: 'Climbs a slope one degree under the limit.', ...climbs(44) },
  { name: 'slope-at-limit', about: 'Climbs a slope exactly at the limit: rounding must not decide.', ...climbs(45) },
  {
    name: 'slope-over-limit',
    about: 'Gets no higher than a step up a slope one degree over the limit.',
    ...climbs(46),
    check: (trace) =>
      within('greatest height', highest(trace), -SINK, 0.5) ?? within('final x', trace.at(-1).x, -0.25, 0.5),
  },
  {
    name: 'slope-heading',
    about: 'Crossing a 30 degree slope aslant, goes where the input points.',
    meshes: [ramp(30, 10)],
    start: [-1, 0, -1],
    seconds: 3,
    input: () => heading(45),
    check: (trace) =>
      always('distance off course', trace, (s) => (s.z - s.x) * cos(45), -0.15, 0.15) ??
      keepsSpeed(during(trace, 1), 3.7) ??
      grounded(trace),
  },
  {
    name: 'downhill',
    about: 'Runs over the brink and down a 40 degree slope without leaving it.',
    meshes: [ramp(40, 6)],
    start: [10, 6, 0],
    seconds: 3.5,
    input: () => heading(180),
    check: (trace) =>
      grounded(trace) ??
      standsAt(trace.at(-1), 0) ??
      always(
        'height over the slope',
        trace.filter((s) => s.x > 0),
        (s) => s.y - s.x * tan(40),
        -Infinity,
        standoff(40, GAP) + 0.1,
      ),
  },
  {
    name: 'ramp-crest',
    about: 'Neither catches on nor takes off from the top of a 30 degree ramp.',
    start: [-2, 0, 0],
    seconds: 3,
    variants: {
      plateau: { meshes: [ramp(30, 2)] },
      ridge: {
        meshes: [
          profile([
            [-30, 0],
            [0, 0],
            [2 / tan(30), 2],
            [4 / tan(30), 0],
            [30, 0],
          ]),
        ],
      },
    },
    input: () => heading(0),
    check: (trace) =>
      near('greatest height', highest(trace), 2, 0.04) ?? grounded(trace) ?? keepsSpeed(during(trace, 0.6), 3, 6),
  },
  {
    name: 'steep-foot',
    about: 'Pressed aslant into the foot of a 60 degree slope, slides along it as along a wall, without hopping.',
    meshes: [ramp(60, 5)],
    start: [-1, 0, -5],
    seconds: 3,
    input: () => heading(55),
    check: (trace) => level(trace) ?? keepsSpeed(during(trace, 1), 0.9 * 5 * cos(35)),
  },
  {
    name: 'steep-slide',
    about: 'Dropped on a 55 degree slope, slides to the bottom.',
    meshes: [ramp(55, 6)],
    start: [3, 3 * tan(55) + 0.5, 0],
    settle: 0,
    seconds: 3,
    input: () => STAND,
    check: (trace) => standsAt(trace.at(-1), 0),
  },
  {
    name: 'v-ditch',
    about: 'Wedged between two 60 degree slopes, comes to rest and can jump.',
    meshes: [
      profile([
        [-3, 3 * tan(60)],
        [0, 0],
        [3, 3 * tan(60)],
      ]),
    ],
    start: [0.3, 1.5, 0],
    settle: 0,
    seconds: 4.5,
    input: (t) => [...STAND, t >= 3],
    check: (trace) =>
      within('height at rest', at(trace, 3).y, standoff(60, -SINK), standoff(60, GAP)) ??
      still(during(trace, 2, 3)) ??
      near('jump height', flight(trace).height, APEX, 0.15),
  },
].map((c) => ({ group: 'slope', ...c }));
