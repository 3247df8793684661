import { box, corner, cylinder, floor, insideOut, sin, turn } from '../../support/shapes.js';
import { at, during, grounded, heading, keepsSpeed, level, orbit, still, touches, within } from './checks.js';

/** Pushes in for three seconds, a little off centre, then backs out. */
const inAndOut = (degrees) => ({
  meshes: [floor(), ...corner(degrees)],
  start: [-4, 0, 0],
  seconds: 4,
  input: (t) => heading(t < 3 ? 3 : 180),
  check: (trace) =>
    still(during(trace, 2, 3)) ??
    touches(-at(trace, 3).x * sin(degrees / 2)) ??
    level(trace) ??
    within('distance backed out', at(trace, 3).x - trace.at(-1).x, 2.5),
});

export default [
  {
    name: 'acute-corner',
    about: 'Pushed into a sharp corner, comes to rest against both walls and can back out.',
    variants: { '30 degrees': inAndOut(30), '60 degrees': inAndOut(60) },
  },
  {
    name: 'obtuse-corner',
    about: 'Pushed into a square or blunt corner, does not shuttle between the walls.',
    variants: { '90 degrees': inAndOut(90), '140 degrees': inAndOut(140) },
  },
  {
    name: 'round-room',
    about: 'Follows the inside of a faceted round wall without catching on the facets.',
    meshes: [insideOut(cylinder(5, 0, 4, 48))],
    start: [4.5, 0, 0],
    seconds: 6,
    input: (_t, now) => orbit(now, 25),
    check: (trace) => keepsSpeed(during(trace, 1), 3.8) ?? level(trace),
  },
  {
    name: 'pillar',
    about: 'Meeting a round pillar off centre, slides round it and carries on.',
    meshes: [floor(), cylinder(0.5, 0, 3, 24)],
    start: [-3, 0, 0.3],
    seconds: 2.5,
    input: () => heading(0),
    check: (trace) => within('distance past the pillar', trace.at(-1).x, 4) ?? level(trace),
  },
  {
    name: 'wedge-ceiling',
    about: 'Under a ceiling that slopes down to the floor, stops where the head meets it and can back out.',
    meshes: [floor(), turn(box([-12, 0, -5], [0.5, 0.3, 5]), 'z', -15)],
    start: [-10, 0, 0],
    seconds: 4,
    input: (t) => heading(t < 3 ? 0 : 180),
    check: (trace) =>
      // (radius + height of the upper sphere's centre * cos 15) / sin 15 = 6.76
      within('distance from the tip', -at(trace, 3).x, 6.68, 7) ??
      still(during(trace, 2, 3)) ??
      grounded(trace) ??
      within('distance backed out', at(trace, 3).x - trace.at(-1).x, 2.5),
  },
].map((c) => ({ group: 'corner', ...c }));
