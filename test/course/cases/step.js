import { box, ramp, stairs } from '../../support/shapes.js';
import { always, during, grounded, heading, level, rates, standsAt, still, within } from './checks.js';

const flightOfStairs = stairs(12, 0.18, 0.28);
const TOP = 12 * 0.18;

const walksOnTo = (y) => ({
  start: [-2, 0, 0],
  seconds: 3,
  input: () => heading(0),
  check: (trace) => standsAt(trace.at(-1), y),
});

function pace(samples) {
  if (samples.length < 2) return 0;
  return (samples.at(-1).x - samples[0].x) / (samples.at(-1).t - samples[0].t);
}

export default [
  {
    name: 'stairs-up',
    about: 'Runs up house stairs on the ground, at no less than half speed and no faster than on the flat.',
    meshes: [flightOfStairs],
    ...walksOnTo(TOP),
    check: (trace) =>
      standsAt(trace.at(-1), TOP) ??
      grounded(trace) ??
      within('speed on the stairs', pace(trace.filter((s) => s.x > 0 && s.x < 3)), 2.5, 5.25),
  },
  {
    name: 'stairs-down',
    about: 'Runs down house stairs without leaving them.',
    meshes: [flightOfStairs],
    start: [6, TOP, 0],
    seconds: 2.5,
    input: () => heading(180),
    check: (trace) =>
      grounded(trace) ??
      standsAt(trace.at(-1), 0) ??
      always(
        'height over the stair edges',
        trace.filter((s) => s.x > 0),
        (s) => s.y - 0.18 * (1 + s.x / 0.28),
        -Infinity,
        0.3,
      ),
  },
  {
    name: 'stairs-slow',
    about: "Climbs stairs at 0.5 m/s, however short each frame's move is.",
    meshes: [stairs(4, 0.18, 0.28)],
    ...walksOnTo(4 * 0.18),
    tuning: { maxSpeed: 0.5 },
    start: [-0.6, 0, 0],
    seconds: 8,
    variants: rates(60, 240),
  },
  {
    name: 'stairs-shallow-angle',
    about: 'Climbs stairs met at 15 degrees to their edges, instead of sliding along them.',
    meshes: [stairs(5, 0.18, 0.28)],
    ...walksOnTo(5 * 0.18),
    start: [-0.8, 0, -10],
    seconds: 4,
    input: () => heading(75),
  },
  {
    name: 'stairs-along-wall',
    about: 'Climbs stairs while pressed into the wall beside them.',
    meshes: [flightOfStairs, box([-5, 0, 0.5], [20, 6, 1])],
    ...walksOnTo(TOP),
    input: () => heading(30),
  },
  {
    name: 'stairs-low-ceiling',
    about: 'Climbs two steps under a ceiling that leaves 8 cm of headroom at the top.',
    meshes: [stairs(2, 0.18, 0.28), box([-5, 0.36 + 1.88, -5], [20, 3, 5])],
    ...walksOnTo(0.36),
  },
  {
    name: 'stairs-narrow-treads',
    about: "Climbs treads half as deep as the capsule's radius, at a pitch under the slope limit.",
    meshes: [stairs(12, 0.16, 0.17)],
    ...walksOnTo(12 * 0.16),
  },
  {
    name: 'step-under-limit',
    about: 'Mounts a step 2 cm under the step height, with or without a run-up.',
    meshes: [stairs(1, 0.43, 0)],
    ...walksOnTo(0.43),
    variants: { running: {}, 'from rest against it': { start: [-0.38, 0, 0] } },
  },
  {
    name: 'step-over-limit',
    about: 'Is stopped by a step 5 cm over the step height: the round foot gives no extra reach.',
    meshes: [stairs(1, 0.5, 0)],
    ...walksOnTo(0),
    check: (trace) =>
      level(trace) ?? within('distance from the step', -trace.at(-1).x, 0.34, 0.45) ?? still(during(trace, 1.5)),
  },
  {
    name: 'step-steep-face',
    about: 'Mounts a 30 cm kerb whose face is an unwalkable 65 degrees, as it would a square one.',
    meshes: [ramp(65, 0.3)],
    ...walksOnTo(0.3),
    variants: { running: {}, walking: { tuning: { maxSpeed: 1.5 } } },
  },
].map((c) => ({ group: 'step', ...c }));
