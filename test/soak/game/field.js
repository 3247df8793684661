// A wide field with the arena's furniture in the middle. Most characters here are alone, as the fast paths need.
import { FURNITURE } from './arena.js';

const HALF = 60;
const HEIGHT = 8;
const CRATES = 60;

export function buildField(room, random, features) {
  room.enclose([-HALF, 0, -HALF], [HALF, HEIGHT, HALF]);
  room.addBox([2 * HALF, 1, 2 * HALF], [0, -0.5, 0]);
  for (const name of Object.keys(FURNITURE)) if (features.has(name)) FURNITURE[name](room, random);
  for (let i = 0; i < CRATES; i++)
    room.addBox([random(0.5, 4), random(0.2, 3), random(0.5, 4)], [random(-HALF, HALF), 0, random(-HALF, HALF)]);
}
