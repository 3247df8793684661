// Places a crowd on a level and decides where it wanders.
import { Triangle, Vector3 } from 'three';
import { createRandom } from './random.js';

export const TUNING = {
  radius: 0.35,
  height: 1.8,
  stepHeight: 0.45,
  maxSlopeDegrees: 45,
  maxSpeed: 5,
  acceleration: 20,
  jumpSpeed: 4.2,
  gravity: 9.81,
};

const CLEARANCE = 0.03;

function walkableTriangles({ mesh: { positions, indices }, triangles }) {
  const floors = [];
  let area = 0;
  for (let t = 0; t < triangles; t++) {
    const triangle = new Triangle(...[0, 1, 2].map((k) => new Vector3().fromArray(positions, 3 * indices[3 * t + k])));
    const normalY = triangle.getNormal(new Vector3()).y;
    if (normalY <= Math.SQRT1_2) continue;
    area += triangle.getArea();
    floors.push({ triangle, normalY, areaSoFar: area });
  }
  return floors;
}

function pickByArea(floors, random) {
  const wanted = random(0, floors.at(-1).areaSoFar);
  let low = 0;
  for (let high = floors.length - 1; low < high; ) {
    const middle = (low + high) >> 1;
    if (floors[middle].areaSoFar < wanted) low = middle + 1;
    else high = middle;
  }
  return floors[low];
}

/** Seeded spots, uniform over the level's walkable surface and clear of it, wherever `accepts` agrees. */
export function findSpawns(level, oracle, count, seed = 1, accepts = () => true) {
  const { radius, height } = TUNING;
  const floors = walkableTriangles(level);
  const random = createRandom(seed + 1000);
  const spawns = [];
  while (spawns.length < count) {
    const { triangle, normalY } = pickByArea(floors, random);
    const {
      x,
      y: floor,
      z,
    } = triangle.b
      .clone()
      .lerp(triangle.c, random())
      .lerp(triangle.a, 1 - Math.sqrt(random()));
    const y = floor + (radius + CLEARANCE) / normalY - radius;
    const margin = 0.9 * CLEARANCE;
    if (oracle.penetration(x, y - margin, z, radius + margin, height + 2 * margin) > 0) continue;
    // A top seen from below means that the spot is inside a solid.
    if (oracle.cast(x, y + radius, z, 0, 1, 0, Infinity)?.normalY > 0) continue;
    if (accepts([x, y, z], spawns)) spawns.push([x, y, z]);
  }
  return spawns;
}

/** Everyone walks at full input, turns every 1 to 3 seconds and jumps about once in 10. */
export function createWandering(count, seed = 1, seconds = 1 / 60) {
  const random = createRandom(seed + 2000);
  const untilTurn = new Float64Array(count);
  const x = new Float64Array(count);
  const z = new Float64Array(count);
  const jump = new Uint8Array(count);
  function next() {
    for (let i = 0; i < count; i++) {
      untilTurn[i] -= seconds;
      if (untilTurn[i] <= 0) {
        const heading = random(0, 2 * Math.PI);
        x[i] = Math.cos(heading);
        z[i] = Math.sin(heading);
        untilTurn[i] = random(1, 3);
      }
      jump[i] = random() < seconds / 10 ? 1 : 0;
    }
  }
  return { x, z, jump, next };
}

/** Everyone runs at a point that circles the origin. `places` holds their positions, three numbers each. */
export function createChasing(places, seconds = 1 / 60) {
  const count = places.length / 3;
  const [x, z] = [new Float64Array(count), new Float64Array(count)];
  let angle = 0;
  function next() {
    angle += seconds / 3;
    const [targetX, targetZ] = [8 * Math.cos(angle), 8 * Math.sin(angle)];
    for (let i = 0; i < count; i++) {
      const [dx, dz] = [targetX - places[3 * i], targetZ - places[3 * i + 2]];
      const distance = Math.hypot(dx, dz) || 1;
      x[i] = dx / distance;
      z[i] = dz / distance;
    }
  }
  return { x, z, jump: new Uint8Array(count), next };
}
