import { box, cos, floor, move, ramp, times, turn } from '../../support/shapes.js';
import {
  APEX,
  always,
  during,
  flight,
  GAP,
  heading,
  highest,
  keepsSpeed,
  near,
  rates,
  SINK,
  STAND,
  standsAt,
  TUNING,
  within,
} from './checks.js';

const AIR_TIME = (2 * TUNING.jumpSpeed) / TUNING.gravity;

const standingJump = { start: [0, 0, 0], seconds: 2, input: (t) => [...STAND, t >= 0.2] };

export default [
  {
    name: 'jump-apex',
    about: 'A jump rises v^2/2g at any frame rate.',
    meshes: [floor()],
    ...standingJump,
    variants: rates(30, 60, 144),
    check: (trace) => near('jump height', flight(trace).height, APEX, 0.01) ?? standsAt(trace.at(-1), 0),
  },
  {
    name: 'jump-landing',
    about: 'A running jump keeps its speed and lasts 2v/g: the floor does not snatch the character from the air.',
    meshes: [floor()],
    start: [0, 0, 0],
    seconds: 2.5,
    input: (t) => [...heading(0), t >= 1],
    check: (trace) =>
      near('time in the air', flight(trace).seconds, AIR_TIME, 0.04) ??
      keepsSpeed(during(trace, 0.6), 4.75) ??
      standsAt(trace.at(-1), 0),
  },
  {
    name: 'flat-ceiling',
    about: 'A jump into a ceiling 40 cm overhead falls back at once (0.39 s in all; 0.71 s if it clings).',
    meshes: [floor(), box([-5, 2.2, -5], [5, 2.5, 5])],
    ...standingJump,
    check: (trace) =>
      within('greatest height', highest(trace), 0.4 - 2 * GAP, 0.4 + SINK) ??
      within('time in the air', flight(trace).seconds, 0.2, 0.5),
  },
  {
    name: 'slanted-ceiling',
    about: 'A jump into a ceiling slanted at 30 degrees may glance off, but neither clings to it nor rides up it.',
    meshes: [floor(), move(turn(box([-3, 0, -5], [8, 0.3, 5]), 'z', 30), [0, 2.15, 0])],
    ...standingJump,
    check: (trace) =>
      // The head meets the ceiling 0.3 m up; a frictionless glance adds 4 cm and lands after 0.43 s.
      within('greatest height', highest(trace), 0.22, 0.5) ??
      within('time in the air', flight(trace).seconds, 0.15, 0.6) ??
      standsAt(trace.at(-1), 0),
  },
  {
    name: 'jump-along-wall',
    about: 'Pressed into a wall of stacked planks, a running jump keeps its height and speed and finds no footing.',
    meshes: [floor(), ...times(8, (i) => box([-2, 0.4 * i, 0.5], [20, 0.4 * (i + 1), 0.7]))],
    start: [0, 0, 0],
    seconds: 2.5,
    input: (t) => [...heading(30), t >= 1],
    check: (trace) =>
      near('jump height', flight(trace).height, APEX, 0.06) ??
      near('time in the air', flight(trace).seconds, AIR_TIME, 0.06) ??
      keepsSpeed(during(trace, 1), 0.9 * 5 * cos(30)) ??
      always(
        'height while grounded',
        trace.filter((s) => s.grounded),
        (s) => s.y,
        -SINK,
        0.15,
      ),
  },
  {
    name: 'slope-boost',
    about: 'A running jump into a 55 degree slope goes no higher than one in the open.',
    meshes: [ramp(55, 8)],
    start: [-5, 0, 0],
    seconds: 4,
    input: (_t, now) => [...heading(0), now.x > -0.8],
    check: (trace) => near('greatest height', highest(trace), APEX, 0.15),
  },
  {
    name: 'jump-climb',
    about: 'Jumping again and again at a 55 degree slope gains no more height than one jump and one step.',
    meshes: [ramp(55, 20)],
    start: [-0.3, 0, 0],
    seconds: 8,
    input: (t) => [...heading(0), t > 0.5 && t % 0.2 < 0.1],
    check: (trace) => within('greatest height', highest(trace), 0.7, APEX + 0.5),
  },
].map((c) => ({ group: 'air', ...c }));
