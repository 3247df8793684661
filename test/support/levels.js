// Seeded, generated levels.
import { Box3, Matrix4, Vector3 } from 'three';
import { createRandom } from './random.js';

// Collects counter-clockwise faces, placed by `frame`, into one mesh whose equal vertices are shared.
class Builder {
  positions = [];
  indices = [];
  known = new Map();
  frame = new Matrix4();

  vertex(point) {
    const placed = new Vector3(...point).applyMatrix4(this.frame).toArray().map(Math.fround),
      key = placed.join();
    if (!this.known.has(key)) this.known.set(key, this.positions.push(...placed) / 3 - 1);
    return this.known.get(key);
  }

  face(...points) {
    const corners = points.map((point) => this.vertex(point));
    for (let i = 2; i < corners.length; i++) this.indices.push(corners[0], corners[i - 1], corners[i]);
  }

  // Runs `draw` in a frame moved to x, z and turned by `yaw`.
  at(x, z, yaw, draw) {
    const outer = this.frame;
    this.frame = outer.clone().multiply(new Matrix4().makeRotationY(yaw).setPosition(x, 0, z));
    draw();
    this.frame = outer;
  }

  // A closed solid between two rings of points, counter-clockwise seen from above.
  prism(bottom, top) {
    this.face(...top);
    this.face(...bottom.toReversed());
    bottom.forEach((point, i) => {
      const next = (i + 1) % bottom.length;
      this.face(point, bottom[next], top[next], top[i]);
    });
  }

  // With `farTop`, the top slopes from y1 at z0 to farTop at z1: a ramp.
  box(x0, y0, z0, x1, y1, z1, farTop = y1) {
    const ring = (near, far) => [
      [x0, near, z0],
      [x0, far, z1],
      [x1, far, z1],
      [x1, near, z0],
    ];
    this.prism(ring(y0, y0), ring(y1, farTop));
  }

  pillar(x, z, radius, y0, y1, sides = 16) {
    const angles = Array.from({ length: sides }, (_, i) => (2 * Math.PI * i) / sides);
    const ring = (y) => angles.map((a) => [x + radius * Math.sin(a), y, z + radius * Math.cos(a)]);
    this.prism(ring(y0), ring(y1));
  }

  // Climbs from y0 at z0 to y1 at z1.
  stairs(x0, y0, z0, x1, y1, z1, steps) {
    const rise = (y1 - y0) / steps,
      run = (z1 - z0) / steps;
    for (let i = 0; i < steps; i++) this.box(x0, y0, z0 + i * run, x1, y0 + (i + 1) * rise, z0 + (i + 1) * run);
  }

  // A square height field centred on the frame.
  ground(size, cells, height = () => 0) {
    const point = (i, j) => {
      const x = (i / cells - 0.5) * size,
        z = (j / cells - 0.5) * size;
      return [x, height(x, z), z];
    };
    for (let i = 0; i < cells; i++) {
      for (let j = 0; j < cells; j++) this.face(point(i, j), point(i, j + 1), point(i + 1, j + 1), point(i + 1, j));
    }
  }
}

function crate(b, random, x, z, base, largest) {
  const w = random(0.3, largest),
    d = random(0.3, largest);
  b.at(x, z, random(0, Math.PI), () => b.box(-w, base, -d, w, base + random(0.2, 2), d));
}

function plaza(b, random) {
  b.ground(200, 1);
  for (let i = 0; i < 400; i++) crate(b, random, random(-96, 96), random(-96, 96), 0, 2);
}

function terrain(b, random) {
  const waves = [
    [90, 4],
    [47, 2.2],
    [23, 1.3],
    [13, 0.9],
    [7, 0.3],
    [3.1, 0.06],
  ].map(([length, amplitude]) => {
    const heading = random(0, 2 * Math.PI),
      phase = random(0, 2 * Math.PI),
      k = (2 * Math.PI) / length;
    return (x, z) => amplitude * Math.sin(k * (x * Math.cos(heading) + z * Math.sin(heading)) + phase);
  });
  b.ground(256, 256, (x, z) => waves.reduce((sum, wave) => sum + wave(x, z), 0));
}

// City blocks are 18 m square on a 25 m pitch. Each draws itself around the origin, on the pavement.
const KERB = 0.15,
  STOREY = 3.2,
  UPPER = KERB + STOREY,
  QUARTERS = [0, 0.5, 1, 1.5].map((n) => n * Math.PI);

// An upper floor on pillars. It leaves a well along +x, with a landing at the far end, for a way up.
function deck(b) {
  b.box(-7, UPPER - 0.25, -7, 4.5, UPPER, 7);
  b.box(4.5, UPPER - 0.25, 4, 7, UPPER, 7);
  for (const x of [-4.5, -0.5, 3.5]) for (const z of [-4, 0, 4]) b.pillar(x, z, 0.3, KERB, UPPER - 0.25);
}

function house(b, random) {
  deck(b);
  b.stairs(4.5, KERB, -1.4, 7, UPPER, 4, 18);
  for (const floor of [KERB, UPPER]) {
    for (const yaw of QUARTERS) {
      const door = random(0.55, 1.2),
        top = floor + STOREY;
      b.at(0, 0, yaw, () => {
        b.box(-7, floor, 7, -door, top, 7.2);
        b.box(door, floor, 7, 7.2, top, 7.2);
        b.box(-door, floor + 2.2, 7, door, top, 7.2);
      });
    }
    for (let i = 0; i < 3; i++) crate(b, random, random(-6, 3), random(-6, 6), floor, 0.8);
  }
}

function garage(b, random) {
  deck(b);
  b.box(4.5, 0, -7, 7, KERB, 4, UPPER);
  for (const z of [-7, 6.8]) for (const x of [-7, 1.5]) b.box(x, UPPER, z, x + 3, UPPER + 1, z + 0.2);
  for (let i = 0; i < 8; i++) crate(b, random, random(-6, 3), random(-6, 6), i % 2 ? KERB : UPPER, 1);
}

function park(b, random) {
  const peak = random(1.5, 5);
  b.ground(16, 20, (x, z) => 0.1 + peak * (Math.cos((x * Math.PI) / 16) * Math.cos((z * Math.PI) / 16)) ** 2);
  for (let i = 0; i < 7; i++) b.pillar(random(-7, 7), random(-7, 7), random(0.15, 0.5), 0, peak + 4, 12);
}

function temple(b, random) {
  const rise = random(0.12, 0.3),
    top = KERB + 6 * rise;
  for (let i = 0; i < 6; i++) {
    const half = 7.5 - 0.4 * i;
    b.box(-half, KERB + i * rise, -half, half, KERB + (i + 1) * rise, half);
  }
  for (const yaw of QUARTERS) {
    for (const x of [-4.5, -1.5, 1.5]) b.at(0, 0, yaw, () => b.pillar(x, 4.5, 0.45, top, top + 4, 24));
  }
  b.box(-5.2, top + 4, -5.2, 5.2, top + 4.4, 5.2);
}

function city(b, random) {
  const kinds = [house, house, house, garage, garage, park, temple],
    storeyed = new Set();
  b.ground(250, 50);
  for (let i = 0; i < 10; i++) {
    for (let j = 0; j < 10; j++) {
      const kind = kinds[Math.floor(random(0, kinds.length))];
      b.at(25 * i - 112.5, 25 * j - 112.5, 0, () => {
        b.box(-9, 0, -9, 9, KERB, 9);
        kind(b, random);
        for (const yaw of QUARTERS) b.at(0, 0, yaw, () => b.pillar(random(-8, 8), 8.6, 0.1, KERB, 3, 8)); // lamp posts
        crate(b, random, 10.5, random(-8, 8), 0, 1);
        if (kind !== house && kind !== garage) return;
        storeyed.add(`${i},${j}`);
        if (storeyed.has(`${i},${j - 1}`)) b.box(-1.5, UPPER - 0.25, -18, 1.5, UPPER, -7); // a bridge over the street
      });
    }
  }
}

// Walls around the bounds, and a floor well below them for whoever drops off an open edge.
function fence(b, { min, max }) {
  const low = min.y - 5,
    high = max.y + 10;
  b.box(min.x - 1, low, min.z - 1, min.x, high, max.z + 1);
  b.box(max.x, low, min.z - 1, max.x + 1, high, max.z + 1);
  b.box(min.x, low, min.z - 1, max.x, high, min.z);
  b.box(min.x, low, max.z, max.x, high, max.z + 1);
  b.box(min.x, low - 1, min.z, max.x, low, max.z);
}

const DRAWINGS = { plaza, terrain, city };

/** `dense` is the terrain at a quarter of its size, with 25 cm triangles. */
export const LEVELS = [...Object.keys(DRAWINGS), 'dense'];

/** One mesh. Its first `triangles` triangles are the level, and the rest are a fence round it. */
export function createLevel(name, seed = 1) {
  if (!LEVELS.includes(name)) throw new Error(`Unknown level "${name}". Use ${LEVELS.join(', ')}.`);
  const b = new Builder();
  if (name === 'dense') b.frame.makeScale(0.25, 0.25, 0.25);
  (DRAWINGS[name] ?? terrain)(b, createRandom(seed));
  const triangles = b.indices.length / 3;
  const bounds = new Box3().setFromArray(b.positions);
  b.frame = new Matrix4();
  fence(b, bounds);
  return { mesh: { positions: Float32Array.from(b.positions), indices: Uint32Array.from(b.indices) }, triangles };
}
