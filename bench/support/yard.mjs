// A walled yard as wide as `city`, with separate colliders on a grid and lanes between them.
import { addEntity } from 'bitecs';
import { addCollider, defineMesh, moveCollider } from 'bitecs-character';
import { ConeGeometry } from 'three';
import { createRandom } from '../../test/support/random.js';

const WIDTH = 250;
const CELLS = 75;
const PITCH = WIDTH / CELLS;

/** Metres that a moving collider goes either way, which takes it across a lane. */
const SWING = 1.5;

const turned = (yaw) => [0, Math.sin(yaw / 2), 0, Math.cos(yaw / 2)];

export function yardSpawns(count) {
  const random = createRandom(1);
  const lane = () => PITCH * Math.floor(random(1, CELLS)) - WIDTH / 2;
  return Array.from({ length: count }, () => [lane(), 0.03, random(1, WIDTH - 1) - WIDTH / 2]);
}

function shuffledCells(random) {
  const centre = (index) => PITCH * (index + 0.5) - WIDTH / 2;
  return Array.from({ length: CELLS * CELLS }, (_, i) => ({ i, order: random() }))
    .sort((a, b) => a.order - b.order)
    .map(({ i }) => [centre(i % CELLS), 0, centre(Math.floor(i / CELLS))]);
}

/** Returns a function that poses the moving colliders for a time in seconds. */
export function buildYard(world, { still, moving }) {
  const random = createRandom(2);
  const add = (options) => addCollider(world, addEntity(world), options);
  add({ box: [WIDTH, 1, WIDTH], position: [0, -0.5, 0] });
  for (const edge of [-WIDTH / 2, WIDTH / 2]) {
    add({ box: [1, 20, WIDTH], position: [edge, 0, 0] });
    add({ box: [WIDTH, 20, 1], position: [0, 0, edge] });
  }

  const cone = new ConeGeometry(0.9, 2, 12);
  const mesh = defineMesh(world, { positions: cone.attributes.position.array, indices: cone.index.array });
  const shapes = [
    () => ({ box: [random(0.6, 1.8), random(0.4, 4), random(0.6, 1.8)] }),
    () => ({ sphere: random(0.3, 0.9) }),
    () => ({ cylinder: { radius: random(0.2, 0.9), height: random(0.4, 4) } }),
    () => ({ capsule: { radius: random(0.2, 0.6), height: random(2, 4) } }),
    () => ({ mesh, scale: random(0.6, 1.3) }),
  ];
  const cells = shuffledCells(random);
  cells.splice(0, still).forEach((position, i) => {
    add({ ...shapes[i % shapes.length](), position, rotation: turned(random(0, Math.PI)) });
  });
  const movers = cells.splice(0, moving).map((position) => ({
    eid: add({ ...shapes[0](), position, kinematic: true }),
    position,
    rate: random(-2, 2),
  }));

  return (seconds) => {
    for (const { eid, position, rate } of movers) {
      const angle = rate * seconds;
      moveCollider(world, eid, [position[0] + SWING * Math.sin(angle), 0, position[2]], turned(angle));
    }
  };
}
