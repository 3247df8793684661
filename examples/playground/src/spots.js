// Finds the spots of a level: the points of a grid at which a character has room to stand.
import { overlap, raycast, sweep } from 'bitecs-character';
import { Box3, Ray, Triangle, Vector3 } from 'three';
import { FIGURE, STEP_HEIGHT } from './figures.js';

/** The default slope limit, 45 degrees. */
const MIN_WALKABLE_NORMAL_Y = Math.SQRT1_2;
/** Metres. Characters on neighbouring spots do not overlap. */
const MIN_SPACING = 1;
/** A large level gets a wider grid, so that the search takes seconds at most. */
const MAX_GRID_POINTS = 100_000;
/** Metres left under the feet. */
const SKIN = 0.01;
/** Metres. Off the middle of a cell, where a square's diagonal runs and a ray could slip between its two triangles. */
const GRID_SHIFT = 0.001;
const DOWN = [0, -1, 0];
const RIM = [-FIGURE.radius, FIGURE.radius].flatMap((offset) => [
  [offset, 0],
  [0, offset],
]);

/** `geometry` is indexed, and is what `world` collides with. Neighbouring spots are `spacing` metres apart. */
export function findSpots(world, geometry) {
  const triangles = walkableTriangles(geometry);
  const searchedArea = triangles
    .map(boundsOf)
    .reduce((sum, { min, max }) => sum + (max.x - min.x) * (max.z - min.z), 0);
  const spacing = Math.max(MIN_SPACING, Math.sqrt(searchedArea / MAX_GRID_POINTS));
  // Keyed by the feet's place, so that surfaces that coincide give one spot.
  const spots = new Map();
  for (const triangle of triangles) {
    for (const point of gridPointsOn(triangle, spacing)) {
      const feet = settle(world, point);
      if (feet && hasRoom(world, feet)) spots.set(`${feet[0]} ${Math.round(feet[1])} ${feet[2]}`, feet);
    }
  }
  return { spots: [...spots.values()], spacing };
}

/** Returns a function that gives the spots, at any height, in the cell that is some cells away from a spot. */
export function createGrid(spots, spacing) {
  const keyOf = ([x, , z], across = 0, along = 0) =>
    `${Math.floor(x / spacing) + across} ${Math.floor(z / spacing) + along}`;
  const cells = new Map(spots.map((spot) => [keyOf(spot), []]));
  for (const spot of spots) cells.get(keyOf(spot)).push(spot);
  return (spot, across, along) => cells.get(keyOf(spot, across, along)) ?? [];
}

const boundsOf = ({ a, b, c }) => new Box3().setFromPoints([a, b, c]);

/** Collision is two-sided, so a level in which nothing faces up is taken to be wound the other way. */
function walkableTriangles({ index, attributes: { position } }) {
  const [facingUp, facingDown] = [[], []];
  const [triangle, normal] = [new Triangle(), new Vector3()];
  for (let i = 0; i < index.count; i += 3) {
    triangle.setFromAttributeAndIndices(position, index.getX(i), index.getX(i + 1), index.getX(i + 2));
    const { y } = triangle.getNormal(normal);
    if (Math.abs(y) >= MIN_WALKABLE_NORMAL_Y) (y > 0 ? facingUp : facingDown).push(triangle.clone());
  }
  return facingUp.length > 0 ? facingUp : facingDown;
}

function* gridPointsOn(triangle, spacing) {
  const { min, max } = boundsOf(triangle);
  const ray = new Ray(new Vector3(), new Vector3(...DOWN));
  for (let column = Math.floor(min.x / spacing); column * spacing < max.x; column++) {
    for (let row = Math.floor(min.z / spacing); row * spacing < max.z; row++) {
      const [x, z] = [(column + 0.5) * spacing + GRID_SHIFT, (row + 0.5) * spacing];
      ray.origin.set(x, max.y + 1, z);
      const hit = ray.intersectTriangle(triangle.a, triangle.b, triangle.c, false, new Vector3());
      if (hit) yield [x, hit.y, z];
    }
  }
}

/** Where the feet rest over a point. On a slope or a stair, a capsule's round end holds the feet above the ground. */
function settle(world, [x, y, z]) {
  const { radius } = FIGURE;
  const hit = sweep(world, { position: [x, y + STEP_HEIGHT + radius, z], radius }, DOWN, 2 * STEP_HEIGHT);
  return hit && [x, y + STEP_HEIGHT - hit.distance + SKIN, z];
}

/** Whether the capsule is clear, and has ground all round, which the top of a thin wall does not give. */
function hasRoom(world, [x, y, z]) {
  const hasGround = ([dx, dz]) => raycast(world, [x + dx, y + STEP_HEIGHT, z + dz], DOWN, 3 * STEP_HEIGHT);
  return overlap(world, { ...FIGURE, position: [x, y, z] }).length === 0 && RIM.every(hasGround);
}
