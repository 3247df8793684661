// Groups a level's spots into floors: sets of spots that a walker can get between.
import { addEntity, createWorld } from 'bitecs';
import { addCollider, disposeCharacters, raycast, sweep, withCharacters } from 'bitecs-character';
import { trianglesOf } from 'bitecs-character/three';
import { BufferAttribute, BufferGeometry, Vector3 } from 'three';
import { FIGURE, STEP_HEIGHT } from './figures.js';
import { createSolidTest } from './solids.js';
import { createGrid, findSpots } from './spots.js';

/** Metres. Thinner than a character, since the line between two spots seldom runs through the middle of a door. */
const PROBE_RADIUS = 0.15;
/** How often the ground is looked for between two spots that are next to each other. */
const STRIDES_PER_CELL = 3;
/** Half of the cells round a cell, nearest first. The far ones reach through doors, in which there may be no spot. */
const LINKS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
  [2, 0],
  [0, 2],
  [2, 1],
  [2, -1],
  [1, 2],
  [1, -2],
];
/** How many of a floor's spots are tested for being inside a solid. */
const SOLID_SAMPLES = 5;
const DOWN = [0, -1, 0];

/**
 * The floors of a three.js object, each a list of spots with `spacing` metres between neighbours.
 * The main floor comes first: the largest that is not a roof.
 */
export function findFloors(object) {
  const mesh = trianglesOf(object);
  if (mesh.indices.length === 0) throw new Error('It has no triangles.');
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(Float32Array.from(mesh.positions), 3))
    .setIndex(new BufferAttribute(mesh.indices, 1));
  const world = withCharacters(createWorld(), { maxEntities: 1 });
  try {
    addCollider(world, addEntity(world), { mesh });
    const { spots, spacing } = findSpots(world, geometry);
    if (spots.length === 0) throw new Error('It has no floor with room to stand. Export it in metres, with Y up.');
    return { floors: rank(outsideSolids(connect(world, spots, spacing), geometry), spacing), spacing };
  } finally {
    disposeCharacters(world);
  }
}

/** A level that seems solid throughout has its walls wound the other way, and keeps every floor. */
function outsideSolids(floors, geometry) {
  const isInSolid = createSolidTest(geometry);
  const samplesOf = (floor) => floor.filter((_, i) => i % Math.ceil(floor.length / SOLID_SAMPLES) === 0);
  const outside = floors.filter((floor) => !samplesOf(floor).every(isInSolid));
  return outside.length > 0 ? outside : floors;
}

function rank(floors, spacing) {
  const bySize = floors.toSorted((a, b) => b.length - a.length);
  const isRoof = createRoofTest(floors.flat(), spacing);
  const main = bySize.find((floor) => !isRoof(floor)) ?? bySize[0];
  return [main, ...bySize.filter((floor) => floor !== main)];
}

/** Union-find, over the pairs of nearby spots that a walk joins. */
function connect(world, spots, spacing) {
  const spotsNear = createGrid(spots, spacing);
  const floorOf = new Map(spots.map((spot) => [spot, [spot]]));
  function merge(a, b) {
    const [small, large] = a.length < b.length ? [a, b] : [b, a];
    for (const spot of small) {
      large.push(spot);
      floorOf.set(spot, large);
    }
  }
  for (const [across, along] of LINKS) {
    const strides = Math.ceil(STRIDES_PER_CELL * Math.hypot(across, along));
    for (const from of spots) {
      for (const to of spotsNear(from, across, along)) {
        const [here, there] = [floorOf.get(from), floorOf.get(to)];
        if (here !== there && canWalk(world, from, to, strides)) merge(here, there);
      }
    }
  }
  return [...new Set(floorOf.values())];
}

/** Follows the ground along a straight line, and fails at a wall, a gap or a drop. */
function canWalk(world, from, to, strides) {
  const stride = new Vector3(to[0] - from[0], 0, to[2] - from[2]).divideScalar(strides);
  const length = stride.length();
  // A step, or a slope of 45 degrees.
  const rise = Math.max(STEP_HEIGHT, length);
  if (Math.abs(to[1] - from[1]) > strides * rise) return false;
  const probe = { radius: PROBE_RADIUS, height: Math.max(FIGURE.height - rise, 2 * PROBE_RADIUS) };
  const at = new Vector3(...from);
  for (let i = 0; i < strides; i++) {
    at.y += rise;
    if (sweep(world, { ...probe, position: at.toArray() }, stride.toArray(), length)) return false;
    const ground = raycast(world, at.add(stride).toArray(), DOWN, 2 * rise);
    if (!ground) return false;
    at.y = ground.point[1];
  }
  return Math.abs(at.y - to[1]) < STEP_HEIGHT;
}

/** A roof is larger than the rooms under it. Most of it has other floors below, and none above. */
function createRoofTest(spots, spacing) {
  const spotsNear = createGrid(spots, spacing);
  return (floor) => {
    const own = new Set(floor);
    const covers = (spot) => {
      const others = spotsNear(spot).filter((other) => !own.has(other));
      return others.length > 0 && others.every((other) => other[1] < spot[1]);
    };
    return floor.filter(covers).length > floor.length / 2;
  };
}
