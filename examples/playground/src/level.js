// The generated level: a square with something for each way of moving, in a park with room for the largest crowd.
import {
  Box3,
  ConeGeometry,
  CylinderGeometry,
  Group,
  MathUtils,
  Mesh,
  MeshPhongMaterial,
  PlaneGeometry,
  Vector3,
} from 'three';
import { block, meshOf, paint, ramp, stairs } from './shapes.js';
import { startInOpen } from './spawning.js';

const GRASS = 0x8fbf6a;
const PAVING = 0xe6d7bc;
const STONE = 0xf4ead8;
const CLAY = 0xe8a07a;
const TEAL = 0x4fb0a5;
const RED = 0xd1495b;
const WOOD = 0x8a5a36;

/** Metres from the centre to the edge of the park, and of the square. */
const PARK = 140;
const SQUARE = 28;
/** Heights, in metres. */
const TERRACE = 3;
const TOWER = 8;
const BED = -2.6;
const WATER = -0.25;
const POOL = { x0: -21, x1: -9, z0: -12, z1: 0 };
const LADDER = { foot: [8, TERRACE, 13.9], height: TOWER - TERRACE, facing: [0, 0, 1] };

export function generateLevel() {
  const solid = meshOf([ground(), pool(), terrace(), slopes(), towers(), park()].flat());
  const { x0, x1, z0, z1 } = POOL;
  const bounds = new Box3(new Vector3(-PARK, BED, -PARK), new Vector3(PARK, 20, PARK));
  return {
    object: new Group().add(solid, meshOf(rungs(LADDER)), waterSurface()),
    solid,
    start: startInOpen([0, 0.01, -8], bounds, TERRACE + 0.1),
    fallLimit: -20,
    pools: [{ box: [x1 - x0, WATER - BED, z1 - z0], position: [(x0 + x1) / 2, (WATER + BED) / 2, (z0 + z1) / 2] }],
    ladders: [LADDER],
    lifts: [
      { from: [-10, 0.05, 4.45], to: [-10, TERRACE, 4.45], seconds: 4 },
      { from: [-8, TERRACE + 0.05, 12.45], to: [-8, TOWER, 12.45], seconds: 5 },
      { from: [-3.45, TOWER, 17], to: [3.45, TOWER, 17], seconds: 4 },
    ],
    crates: [
      [4, 0, -5],
      [5.2, 0, -5],
      [6.4, 0, -5],
      [4.6, 1.1, -5],
      [5.8, 1.1, -5],
      [5.2, 2.2, -5],
      [-4, 0, -4],
      [-6, 0, -7],
    ],
  };
}

/** Four blocks that fill a square, all but a hole. */
function around({ x0, x1, z0, z1 }, half, bottom, top, colour) {
  return [
    block([-half, bottom, -half], [x0, top, half], colour),
    block([x1, bottom, -half], [half, top, half], colour),
    block([x0, bottom, -half], [x1, top, z0], colour),
    block([x0, bottom, z1], [x1, top, half], colour),
  ];
}

function ground() {
  const square = (half) => ({ x0: -half, x1: half, z0: -half, z1: half });
  return [
    ...around(POOL, SQUARE, BED, 0, PAVING),
    ...around(square(SQUARE), PARK, BED, 0, GRASS),
    ...around(square(PARK), PARK + 2, BED, 4, 0x4f8a55),
  ];
}

function pool() {
  const { x0, x1, z0, z1 } = POOL;
  return [block([x0, BED - 1, z0], [x1, BED, z1], 0x8fd8e0), ramp([x0, BED, z1 - 6], [x0 + 4, 0, z1], STONE)];
}

function waterSurface() {
  const { x0, x1, z0, z1 } = POOL;
  const geometry = new PlaneGeometry(x1 - x0, z1 - z0)
    .rotateX(-Math.PI / 2)
    .translate((x0 + x1) / 2, WATER, (z0 + z1) / 2);
  return new Mesh(
    geometry,
    new MeshPhongMaterial({ color: 0x1fa6d6, transparent: true, opacity: 0.72, shininess: 90 }),
  );
}

function terrace() {
  return [
    block([-16, 0, 6], [16, TERRACE - 0.3, 22], CLAY),
    block([-16, TERRACE - 0.3, 6], [16, TERRACE, 22], STONE),
    ...stairs([-3.5, 0, 0], [3.5, TERRACE, 6], STONE),
    ...[-4.1, 3.5].map((x) => ramp([x, 0, -1.2], [x + 0.6, TERRACE + 0.6, 6], CLAY)),
  ];
}

/** The red one is steeper than the slope limit, until that is raised. */
function slopes() {
  return [
    [6, 55, RED],
    [9.4, 35, TEAL],
    [12.8, 20, TEAL],
  ].map(([x, degrees, colour]) => {
    const run = TERRACE / Math.tan(MathUtils.degToRad(degrees));
    return ramp([x, 0, 6 - run], [x + 3, TERRACE, 6], colour);
  });
}

function towers() {
  return [-8, 8].flatMap((x) => [
    block([x - 3, TERRACE, 14], [x + 3, TOWER - 0.3, 20], CLAY),
    block([x - 3, TOWER - 0.3, 14], [x + 3, TOWER, 20], STONE),
    ...[x - 2.8, x + 2.4].flatMap((left) =>
      [14.2, 19.4].map((z) => block([left, TOWER, z], [left + 0.4, TOWER + 2.6, z + 0.4], STONE)),
    ),
    paint(new ConeGeometry(4.8, 2.2, 4).rotateY(Math.PI / 4).translate(x, TOWER + 3.7, 17), TEAL),
  ]);
}

/** Only drawn: a ladder is a volume. */
function rungs({ foot: [x, y, z], height }) {
  const rung = (_, i) => block([x - 0.4, y + 0.3 + i / 3, z - 0.03], [x + 0.4, y + 0.37 + i / 3, z + 0.04], WOOD);
  const rail = (left) => block([left, y, z - 0.05], [left + 0.1, y + height + 0.4, z + 0.1], WOOD);
  return [...Array.from({ length: 3 * height }, rung), rail(x - 0.5), rail(x + 0.4)];
}

/** A tree or a mound in each plot of a grid, the same at every visit. */
function park() {
  const plot = 14;
  const parts = [];
  MathUtils.seededRandom(7);
  const between = (low, high) => MathUtils.lerp(low, high, MathUtils.seededRandom());
  for (let x = plot / 2 - PARK; x < PARK; x += plot) {
    for (let z = plot / 2 - PARK; z < PARK; z += plot) {
      if (Math.max(Math.abs(x), Math.abs(z)) < SQUARE) continue;
      const pieces = between(0, 1) < 0.25 ? mound(between(1, 2.4)) : tree(between(0.8, 1.5));
      const [offsetX, offsetZ] = [between(-3.5, 3.5), between(-3.5, 3.5)];
      parts.push(...pieces.map((piece) => piece.translate(x + offsetX, 0, z + offsetZ)));
    }
  }
  return parts;
}

const mound = (height) => [paint(new CylinderGeometry(2, 6.5, height, 9).translate(0, height / 2, 0), 0x9fcb72)];

const tree = (size) =>
  [
    paint(new CylinderGeometry(0.25, 0.35, 2.6, 6).translate(0, 1.3, 0), WOOD),
    paint(new ConeGeometry(2.2, 3.6, 7).translate(0, 4.2, 0), 0x3f8a5a),
    paint(new ConeGeometry(1.6, 3, 7).translate(0, 6, 0), 0x55a466),
  ].map((piece) => piece.scale(size, size, size));
