// The course's kinds of scene, with random sizes, headings, speeds and tick rates.
import { expect, test } from 'vitest';
import { between, forAll, oneOf } from '../support/property.js';
import {
  box,
  circle,
  corner,
  cos,
  cylinder,
  floor,
  loft,
  move,
  profile,
  ramp,
  sheet,
  sin,
  stairs,
  tan,
  times,
  turn,
} from '../support/shapes.js';
import {
  APEX,
  always,
  at,
  during,
  flight,
  grounded,
  heading,
  highest,
  keepsSpeed,
  level,
  near,
  STAND,
  standsAt,
  still,
  touches,
  within,
} from './cases/checks.js';
import { play } from './play.js';

const common = { yaw: between(0, 360), hertz: oneOf(20, 30, 60, 144, 240) };

/** Plays a scene turned about the y axis, with float32 vertices. Its inputs and checks see it unturned. */
function turned(fields, runs, make) {
  forAll({ ...common, ...fields }, runs, (values) => {
    const { meshes, start, input, check, ...rest } = make(values);
    const spin = (x, z, sign) => [
      x * cos(values.yaw) + sign * z * sin(values.yaw),
      z * cos(values.yaw) - sign * x * sin(values.yaw),
    ];
    const unturn = (sample) => ({ ...sample, x: spin(sample.x, sample.z, -1)[0], z: spin(sample.x, sample.z, -1)[1] });
    const [x, z] = spin(start[0], start[2], 1);
    const failure = play({
      dt: 1 / values.hertz,
      ...rest,
      meshes: meshes.map((mesh) => ({ ...mesh, positions: Float32Array.from(turn(mesh, 'y', values.yaw).positions) })),
      start: [x, start[1], z],
      input(t, now) {
        const [inputX, inputZ, jump] = input(t, unturn(now));
        return [...spin(inputX, inputZ, 1), jump];
      },
      check: (trace) => check(trace.map(unturn)),
    });
    expect(failure).toBeUndefined();
  });
}

const boxStairs = (count, rise, run, nosing) => [
  floor(),
  ...times(count, (i) => box([i * run, 0, -30], [40, (i + 1) * rise, 30])),
  ...times(nosing ? count : 0, (i) => box([i * run - nosing, (i + 1) * rise - 0.03, -30], [40, (i + 1) * rise, 30])),
];

test('climbs any stairs within the step height, at any speed and angle, on the ground', () => {
  const fields = {
    rise: between(0.03, 0.45),
    run: between(0.15, 0.6),
    speed: between(0.3, 9),
    angle: between(0, 80),
    nosing: oneOf(0, 0.03),
  };
  turned(fields, 60, ({ rise, run, speed, angle, nosing }) => ({
    meshes: boxStairs(4, rise, run, nosing),
    tuning: { maxSpeed: speed },
    start: [-0.45, 0, -15],
    seconds: 0.6 + (0.8 + 3 * run) / (speed * cos(angle)),
    input: () => heading(angle),
    check: (trace) =>
      standsAt(trace.at(-1), 4 * rise) ??
      grounded(trace) ??
      keepsSpeed(during(trace, 0.55), 0.98 * speed, 1.001 * speed),
  }));
});

test('descends any stairs within the step height without leaving them', () => {
  turned(
    { rise: between(0.03, 0.45), run: between(0.26, 0.6), speed: between(0.5, 5) },
    30,
    ({ rise, run, speed }) => ({
      meshes: boxStairs(4, rise, run, 0),
      tuning: { maxSpeed: speed },
      start: [3 * run + 0.5, 4 * rise, 0],
      seconds: 0.5 + (1 + 3 * run) / speed,
      input: () => heading(180),
      check: (trace) => standsAt(trace.at(-1), 0) ?? grounded(trace),
    }),
  );
});

test('is stopped by any step over the step height, however small that is', () => {
  const fields = {
    stepHeight: oneOf(0, 0.05, 0.2, 0.45, 0.8),
    excess: between(0.01, 0.4),
    speed: between(0.3, 9),
    angle: between(0, 70),
  };
  turned(fields, 50, ({ stepHeight, excess, speed, angle }) => ({
    meshes: boxStairs(1, stepHeight + excess, 0, 0),
    tuning: { maxSpeed: speed, stepHeight },
    start: [-0.5, 0, -12],
    seconds: 2.5,
    input: () => heading(angle),
    check: (trace) => level(trace) ?? within('x', trace.at(-1).x, -Infinity, 0),
  }));
});

test('mounts a kerb with any steep face, and comes down it on the ground', () => {
  turned(
    { slope: between(47, 89), rise: between(0.05, 0.44), speed: between(0.5, 7) },
    40,
    ({ slope, rise, speed }) => {
      const half = 0.6 + 1.5 / speed;
      return {
        meshes: [ramp(slope, rise)],
        tuning: { maxSpeed: speed },
        start: [-0.6, 0, 0],
        seconds: 2 * half + 0.8,
        input: (t) => heading(t < half ? 0 : 180),
        check: (trace) => standsAt(at(trace, half), rise) ?? standsAt(trace.at(-1), 0) ?? grounded(trace),
      };
    },
  );
});

test('steps over low things without a top: a sheet, a ridge and a pipe', () => {
  const obstacles = {
    sheet: (rise) =>
      profile([
        [0, 0],
        [0, rise],
      ]),
    ridge: (rise) =>
      profile([
        [-rise / 3, 0],
        [0, rise],
        [rise / 3, 0],
      ]),
    pipe: (rise) => move(turn(cylinder(rise / 2, -20, 20, 12), 'x', 90), [0, rise / 2, 0]),
  };
  turned(
    { kind: oneOf(...Object.keys(obstacles)), rise: between(0.03, 0.43), speed: between(1, 6) },
    40,
    ({ kind, rise, speed }) => ({
      meshes: [floor(), obstacles[kind](rise)],
      tuning: { maxSpeed: speed },
      start: [-1, 0, 0],
      seconds: 2.5,
      input: () => heading(0),
      check: (trace) => within('x', trace.at(-1).x, 1) ?? grounded(trace),
    }),
  );
});

test('takes a sill in a low doorway if it fits on it, and otherwise stays on the floor', () => {
  turned(
    { sill: between(0.12, 0.4), room: oneOf(-0.3, -0.05, 0.04, 0.2), speed: between(1, 6) },
    40,
    ({ sill, room, speed }) => ({
      meshes: [floor(), box([0, 0, -5], [0.3, sill, 5]), box([0, sill + 1.8 + room, -5], [0.3, 4, 5])],
      tuning: { maxSpeed: speed },
      start: [-1, 0, 0],
      seconds: 3,
      input: () => heading(0),
      check: (trace) => (room > 0 ? within('x', trace.at(-1).x, 1) : level(trace)),
    }),
  );
});

test('45 degrees is a floor and 46 is not, at every heading', () => {
  turned({ slope: oneOf(45, 46), angle: between(-50, 50) }, 30, ({ slope, angle }) => ({
    meshes: [ramp(slope, 3)],
    start: [-1, 0, 0],
    seconds: 2.5,
    input: () => heading(angle),
    check: (trace) => (slope === 45 ? (standsAt(trace.at(-1), 3) ?? grounded(trace)) : level(trace)),
  }));
});

const stackedSlope = (slope, course) =>
  times(12, (i) => {
    const ring = (y) => [
      [y / tan(slope), y, -20],
      [y / tan(slope), y, 20],
      [20, y, 20],
      [20, y, -20],
    ];
    return loft(ring(i * course), ring((i + 1) * course));
  });

test('finds no footing on a steep slope, its seams, its ridges or its creases, however often it jumps', () => {
  const slopes = {
    stacked: (slope) => stackedSlope(slope, 0.3),
    pyramid: (slope) => [
      move(loft(circle((6 * Math.SQRT2) / tan(slope), 0, 4), circle(0, 6, 4)), [(6 * Math.SQRT2) / tan(slope), 0, 0]),
    ],
    crease: (slope) => [turn(ramp(slope, 6), 'y', 45), turn(ramp(slope, 6), 'y', -45)],
  };
  turned({ kind: oneOf(...Object.keys(slopes)), slope: between(48, 88) }, 40, ({ kind, slope }) => ({
    meshes: [floor(), ...slopes[kind](slope)],
    start: [-1, 0, 0],
    seconds: 5,
    input: (t) => [...heading(0), t > 1 && t % 0.2 < 0.1],
    check: (trace) => within('greatest height', highest(trace), 0.5, APEX + (kind === 'pyramid' ? 0.5 : 0.03)),
  }));
});

test('comes to rest in any corner, and backs out', () => {
  turned({ degrees: between(15, 165), share: between(-0.4, 0.4) }, 40, ({ degrees, share }) => ({
    meshes: [floor(), ...corner(degrees)],
    start: [-4, 0, 0],
    seconds: 6,
    input: (t) => heading(t < 5 ? (share * Math.min(degrees, 180 - degrees)) / 2 : 180),
    check: (trace) =>
      still(during(trace, 4, 5)) ??
      touches(-at(trace, 5).x * sin(degrees / 2)) ??
      level(trace) ??
      within('distance backed out', at(trace, 5).x - trace.at(-1).x, 2.5),
  }));
});

test('slides along panels at any angle without catching', () => {
  turned({ width: between(0.2, 2), angle: between(1, 50) }, 25, ({ width, angle }) => ({
    meshes: [
      floor(),
      ...times(Math.ceil(14 / width), (i) => box([i * width - 1, 0, 0.37], [(i + 1) * width - 1, 3, 0.6])),
    ],
    start: [0, 0, 0],
    seconds: 2.2,
    input: () => heading(angle),
    check: (trace) =>
      keepsSpeed(during(trace, 1), 0.95 * 5 * cos(angle)) ?? level(trace) ?? touches(0.37 - trace.at(-1).z),
  }));
});

test('rests in any crack narrower than itself, and can jump', () => {
  turned({ gap: between(0.02, 0.699), offset: between(-0.2, 0.2) }, 30, ({ gap, offset }) => ({
    meshes: [box([-20, -10, -20], [-gap / 2, 0, 20]), box([gap / 2, -10, -20], [20, 0, 20])],
    start: [offset * gap, 0.5, 0],
    seconds: 4,
    input: (t) => [...STAND, t > 2],
    check: (trace) =>
      still(during(trace, 1, 2)) ?? grounded(during(trace, 1, 2)) ?? near('jump', flight(trace).height, APEX, 0.02),
  }));
});

test('rests in any steep ditch, walks along it and can jump', () => {
  turned({ left: between(50, 85), right: between(50, 85), tilt: between(-10, 10) }, 40, ({ left, right, tilt }) => ({
    meshes: [
      turn(
        profile([
          [-12 / tan(left), 12],
          [0, 0],
          [12 / tan(right), 12],
        ]),
        'x',
        tilt,
      ),
    ],
    start: [2.5 * (1 / tan(right) - 1 / tan(left)), 5, 0],
    settle: 0,
    seconds: 7,
    input: (t) => (t > 4 && t < 5 ? heading(90) : [...STAND, t > 5.8]),
    check: (trace) =>
      still(during(trace, 3, 4)) ??
      grounded(during(trace, 3, 5.7)) ??
      within('distance walked', at(trace, 5).z - at(trace, 4).z, 4) ??
      near('jump', flight(trace).height, APEX, 0.05),
  }));
});

test('follows the foot of a steep slope uphill and downhill without leaving the floor', () => {
  turned({ slope: between(55, 85), tilt: between(-15, 15) }, 25, ({ slope, tilt }) => ({
    meshes: [turn(ramp(slope, 5), 'x', tilt)],
    start: [-0.6, 0.05, 0],
    seconds: 2.5,
    input: () => heading(55),
    check: (trace) =>
      grounded(trace) ??
      keepsSpeed(during(trace, 1), 3.5) ??
      always('height over the floor', trace, (s) => s.y + s.z * tan(tilt), 0, 0.035),
  }));
});

test('falls from a ledge that is deeper than the snap, even after rolling round its edge', () => {
  turned({ depth: between(0.62, 0.9), speed: between(0.5, 2) }, 15, ({ depth, speed }) => ({
    meshes: [stairs(1, depth, 0)],
    tuning: { maxSpeed: speed },
    start: [0.3, depth, 0],
    seconds: 2.5,
    input: () => heading(180),
    check: (trace) =>
      standsAt(trace.at(-1), 0) ?? within('ticks in the air', trace.filter((s) => !s.grounded).length, 2),
  }));
});

test('climbs stairs and kerbs while brushing a wall that leans either way, or a vault', () => {
  const vault = sheet([-30, 30].map((x) => times(13, (i) => [x, 2.9 * sin(15 * i), 2 * cos(15 * i) - 0.6])));
  turned(
    { lean: between(-10, 10), angle: between(10, 45), kind: oneOf('stairs', 'slight', 'kerb', 'vault') },
    60,
    ({ lean, angle, kind }) => {
      const wall = move(turn(box([-30, -5, 0], [50, 8, 1]), 'x', kind === 'slight' ? lean / 50 : lean), [0, 0, 0.8]);
      const ground = { kerb: ramp(65, 0.3), vault: stairs(1, 0.15, 0) }[kind] ?? stairs(5, 0.18, 0.3);
      return {
        meshes: [ground, kind === 'vault' ? vault : wall],
        start: [-3, 0, 0],
        seconds: 3,
        input: () => heading(angle),
        check: (trace) => within('x', trace.at(-1).x, 3) ?? grounded(trace),
      };
    },
  );
});

test('a step at the end of a ramp is as high as its riser', () => {
  turned({ slope: between(-35, 35), rise: oneOf(0.42, 0.5), speed: between(0.8, 6) }, 40, ({ slope, rise, speed }) => ({
    meshes: [
      profile([
        [-30, 0],
        [0, 0],
        [2, 2 * tan(slope)],
        [2, 2 * tan(slope) + rise],
        [40, 2 * tan(slope) + rise],
      ]),
    ],
    tuning: { maxSpeed: speed },
    start: [-0.5, 0, 0],
    seconds: 4.5,
    input: () => heading(0),
    check: (trace) => (rise < 0.45 ? within('x', trace.at(-1).x, 2.5) : within('x', trace.at(-1).x, 1.5, 1.7)),
  }));
});

test('does not run up a cliff by its narrow ledges', () => {
  turned({ rise: between(0.25, 0.45), run: between(0.005, 0.06) }, 15, ({ rise, run }) => ({
    meshes: [stairs(20, rise, run)],
    start: [-1, 0, 0],
    seconds: 1.5,
    input: () => heading(0),
    check: level,
  }));
});

test('stays on the ground while pushing at the bottom of a funnel', () => {
  turned({ slope: between(49, 75), sides: oneOf(3, 5, 16) }, 25, ({ slope, sides }) => ({
    meshes: [loft(circle(0, 0, sides), circle(4, 4 * cos(180 / sides) * tan(slope), sides))],
    start: [0, 1.2, 0],
    settle: 0,
    seconds: 3,
    input: (t) => (t < 1.5 ? STAND : heading(0)),
    check: (trace) => grounded(during(trace, 1.4)),
  }));
});
