// Where a game starts. A start has the player's `spawn`, the crowd's `room`, and functions that place the crowd.
import { findFreePosition, raycast } from 'bitecs-character';
import { MathUtils } from 'three';
import { MAX_CROWD } from './settings.js';
import { createGrid } from './spots.js';

const TRIES = 20;
const DOWN = [0, -1, 0];
/** The least `y` of the normal of a place to stand. */
const MIN_FLOOR_NORMAL_Y = 0.9;
/** Square metres of floor for each character, so that there is room to walk as well as to stand. */
const AREA_EACH = 4;
/** Metres round the player in which nobody starts. */
const ELBOW_ROOM = 1.5;
/** Cells. The player starts this far from the floor's edges if it can, which leaves room for the camera. */
const MAX_INSET = 4;
const AROUND = [-1, 0, 1].flatMap((across) => [-1, 0, 1].map((along) => [across, along]));

/** Metres. The crowd spreads as it grows, so that a small one stays in sight. */
const spreadOf = (count) => 20 + Math.sqrt(count);
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
const nearestTo = (point, spots) =>
  spots.reduce((best, spot) => (distance(spot, point) < distance(best, point) ? spot : best));

/** A start in the open, with the crowd at random places no higher than `ceiling`. */
export function startInOpen(spawn, { min, max }, ceiling) {
  function place(world, _index, reach) {
    const around = (centre, low, high) =>
      MathUtils.randFloat(Math.max(centre - reach, low), Math.min(centre + reach, high));
    for (let i = 0; i < TRIES; i++) {
      const above = [around(spawn[0], min.x, max.x), max.y + 1, around(spawn[2], min.z, max.z)];
      const hit = raycast(world, above, DOWN, max.y - min.y + 2);
      if (!hit || hit.normal[1] < MIN_FLOOR_NORMAL_Y || hit.point[1] > ceiling) continue;
      const free = findFreePosition(world, { position: hit.point }, { maxDistance: 0.1 });
      if (free) return free;
    }
    return spawn;
  }
  return { spawn, room: MAX_CROWD, reachOf: spreadOf, place };
}

export function startOnMainFloor({ floors: [main], spacing }) {
  return startOnFloor(middleOf(main, spacing), main, spacing);
}

/** A start at the place to stand that is nearest to a point, or null if there is none about. */
export function startNear({ floors, spacing }, point) {
  const spawn = nearestTo(point, floors.flat());
  if (distance(spawn, point) > 2 * spacing) return null;
  const floor = floors.find((spots) => spots.includes(spawn));
  return startOnFloor(spawn, floor, spacing);
}

/** Each of the crowd has a spot of its own on the player's floor, from the nearest outwards. */
function startOnFloor(spawn, floor, spacing) {
  const share = Math.min(spacing ** 2 / AREA_EACH, 1);
  // Takes that share of the spots, evenly from every ring round the player.
  const isTaken = (_, i) => Math.floor((i + 1) * share) > Math.floor(i * share);
  const places = floor
    .filter((spot) => distance(spot, spawn) > ELBOW_ROOM)
    .sort((a, b) => distance(a, spawn) - distance(b, spawn))
    .filter(isTaken);
  return {
    spawn,
    room: places.length,
    reachOf: (count) => Math.max(spreadOf(count), distance(places[count - 1] ?? spawn, spawn)),
    place: (_world, index) => places[index],
  };
}

/** Erodes a floor from its edges, and takes what is left nearest to its centroid. */
function middleOf(floor, spacing) {
  let inner = floor;
  for (let inset = 0; inset < MAX_INSET; inset++) {
    const spotsNear = createGrid(inner, spacing);
    const eroded = inner.filter((spot) => AROUND.every((cell) => spotsNear(spot, ...cell).length > 0));
    if (eroded.length === 0) break;
    inner = eroded;
  }
  const centroid = [0, 1, 2].map((axis) => floor.reduce((sum, spot) => sum + spot[axis], 0) / floor.length);
  return nearestTo(centroid, inner);
}
