// A closed room full of bad geometry. Its walls have no thickness, and nor has the one at x = 0 that halves it.
import { box, insideOut, move, profile, times, turn } from '../../support/shapes.js';
import { triangleSoup } from '../../support/soup.js';
import { centredBox, merge } from './room.js';

const HALF = 14;
const HEIGHT = 9;

function createMesh(random) {
  const soup = triangleSoup(random, 200, HALF).map((value, i) => (i % 3 === 1 ? Math.abs(value) / 5 : value));
  const blocks = times(24, () => {
    const block = box([0, 0, 0], [random(0.02, 4), random(0.02, 1.5), random(0.02, 4)]);
    const tilted = turn(turn(block, 'x', random() < 0.5 ? 0 : random(0, 90)), 'y', random(0, 90));
    return move(random() < 0.3 ? insideOut(tilted) : tilted, [random(-HALF, HALF), 0, random(-HALF, HALF)]);
  });
  // Strips of unequal tiles, so that corners of one lie on edges of the next.
  const tiles = times(4, (row) =>
    move(
      profile(
        times(row + 2, (i) => [(8 * i) / (row + 1), 0.2]),
        0.5,
      ),
      [2, 0, row],
    ),
  );
  return merge([
    box([-HALF, 0, -HALF], [0, HEIGHT, HALF]),
    insideOut(box([0, 0, -HALF], [HALF, HEIGHT, HALF])),
    { positions: soup, indices: times(soup.length / 3, (i) => i) },
    ...blocks,
    ...tiles,
  ]);
}

function addCrate(room, random) {
  const size = times(3, () => random(0.1, 2));
  const centre = [random(-HALF, HALF), random(0, 1), random(-HALF, HALF)];
  room.addBox(size, centre, random() < 0.5 ? {} : { mesh: centredBox([1, 1, 1]), scale: size });
}

export function buildRubble(room, random) {
  room.bounds = { min: [-HALF, 0, -HALF], max: [HALF, HEIGHT, HALF] };
  room.halved = true;
  room.addMesh(createMesh(random));
  room.addVolume({ sphere: 4 }, [-7, 0, 7], { water: true });
  for (const [i, x] of [-7, 7].entries()) {
    const poseAt = (time) => [[x + 3 * Math.sin(time), 1.5 + 1.5 * Math.sin(0.7 * time + i), -6]];
    room.addMover([3, 0.4, random(2, 3)], poseAt, true);
  }
  for (let i = 0; i < 6; i++) addCrate(room, random);
  // The navmesh keeps the widest capsule off the room's walls, but runs through everything else.
  const lawn = (x) =>
    profile(
      [x, x + HALF - 2].map((side) => [side, 0]),
      HALF - 1,
    );
  room.setNavMesh(merge([lawn(1 - HALF), lawn(1)]));
}
