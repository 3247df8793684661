// A walled yard for a crowd, with the furniture of a game. Each piece has a place of its own.
import { quat } from 'gl-matrix';
import { box, loft, move, profile } from '../../support/shapes.js';
import { merge } from './room.js';

const HALF = 11;
const HEIGHT = 8;
/** The pit fills the corner beyond this x and this z. */
const PIT = 5;
const DEPTH = 2.2;

const ring = (x0, x1, y0, y1, z0, z1) => [
  [x0, y0, z0],
  [x0, y0, z1],
  [x1, y1, z1],
  [x1, y1, z0],
];
/** A solid ramp that rises along +X, or falls if `y1` is the lower. */
const ramp = (x0, x1, y0, y1, z0, z1) => loft(ring(x0, x1, -3, -3, z0, z1), ring(x0, x1, y0, y1, z0, z1));

/** Each builds a piece, and returns the rectangles `[x0, x1, z0, z1]` that the navmesh has to leave out, if any. */
export const FURNITURE = {
  door(room, random) {
    const half = random(0.6, 1.4);
    for (const side of [-1, 1]) room.addBox([0.4, 3, 5], [0, 1.5, side * (half + 2.5)]);
    return [
      [-1, 1, -7, -1],
      [-1, 1, 1, 7],
    ];
  },
  stairs(room, random) {
    const rise = random(0.12, 0.3);
    for (let i = 0; i < 4; i++) room.addBox([4 - 0.5 * i, rise, 3], [-9 - 0.25 * i, (i + 0.5) * rise, -9.5]);
    room.addMesh(ramp(-HALF, -7, 4 * rise, 0, -8, -6));
    return [[-HALF, -6, -HALF, -5]];
  },
  belt(room, random) {
    room.addBox([8, 0.1, 2], [7, 0.05, -10], { conveyor: [random(-5, 5), 0, 0] });
  },
  water(room, random) {
    const depth = random(0.8, DEPTH);
    room.addVolume({ box: [8, 2 * depth, 8] }, [8, -DEPTH, 8], { water: true });
  },
  ledges(room, random) {
    for (const y of [random(0.3, 0.7), random(1.1, 1.5)]) room.addBox([3, 0.1, 3], [-3.5, y, 9], { oneWay: true });
  },
  lift(room, random) {
    const pace = random(0.3, 1.5);
    room.addMover([3, 0.3, 3], (time) => [[-9, 1.3 - 1.4 * Math.cos(pace * time), 9]]);
  },
  ram(room, random) {
    const pace = random(0.2, 1.2);
    room.addMover([0.6, 2.4, 3], (time) => [[-7 - 3.4 * Math.sin(pace * time), 1.2, 0]]);
  },
  press(room, random) {
    const [pace, tilt] = [random(0.2, 1.5), quat.fromEuler([], 0, 0, random() < 0.5 ? 0 : random(-30, 30))];
    room.addMover([3, 0.5, 3], (time) => [[8, 2.4 + 1.2 * Math.cos(pace * time), 0], tilt]);
  },
  turntable(room, random) {
    const degrees = random(-70, 70);
    room.addMover([3.5, 0.2, 3.5], (time) => [[4.5, 0.1, -5], quat.fromEuler([], 0, degrees * time, 0)]);
  },
  triggers(room, random) {
    const spot = () => [random(-HALF, HALF), random(0, 2), random(-HALF, HALF)];
    for (let i = 0; i < 3; i++) room.addVolume({ box: [random(0.05, 5), 2, random(0.05, 5)] }, spot());
    const pace = random(0.2, 4);
    const centreAt = (time) => [8 * Math.sin(pace * time), 1, 3 * Math.cos(time)];
    room.addVolume({ sphere: random(0.2, 2) }, centreAt(0), { centreAt });
  },
};

function buildShell(room) {
  const [outer, side] = [2 * HALF + 2, HALF + 0.5];
  room.addBox([HALF + PIT, 3, outer], [(PIT - HALF) / 2, -1.5, 0]);
  room.addMesh(box([PIT, -3, -HALF], [HALF, 0, PIT]));
  room.addBox([8, 1, 8], [8, -DEPTH - 0.5, 8]);
  room.addMesh(ramp(PIT, HALF - 2, 0, -DEPTH, HALF - 2.5, HALF));
  room.addBox([outer, 1, outer], [0, HEIGHT + 0.5, 0]);
  for (const at of [-side, side]) {
    room.addBox([1, 30, outer], [at, 0, 0]);
    room.addBox([outer, 30, 1], [0, 0, at]);
  }
}

/** Squares of one metre, but for those by the walls and in the rectangles. */
function createNavMesh(holes) {
  const square = profile(
    [
      [0, 0],
      [1, 0],
    ],
    0.5,
  );
  const squares = [];
  for (let x = 1 - HALF; x < HALF - 1; x++) {
    for (let z = 1 - HALF; z < HALF - 1; z++) {
      const inHole = holes.some(([x0, x1, z0, z1]) => x >= x0 && x < x1 && z >= z0 && z < z1);
      if (!inHole) squares.push(move(square, [x, 0, z + 0.5]));
    }
  }
  return merge(squares);
}

export function buildArena(room, random, features) {
  room.bounds = { min: [-HALF, -DEPTH, -HALF], max: [HALF, HEIGHT, HALF] };
  buildShell(room);
  const holes = Object.keys(FURNITURE).flatMap((name) => (features.has(name) && FURNITURE[name](room, random)) || []);
  if (features.has('goals')) room.setNavMesh(createNavMesh([[PIT, HALF, PIT, HALF], ...holes]));
}
