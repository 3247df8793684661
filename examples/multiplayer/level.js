// The server and every client build the level with this function.
import { addEntity, createWorld } from 'bitecs';
import { addCollider, defineProfile, moveCollider, withCharacters } from 'bitecs-character';

export const HALF_WIDTH = 64;
export const CROWD = 2000;
/** Metres. A player is told of nobody further away. */
export const RANGE = 30;
export const DECK_HEIGHT = 2.4;
export const LIFT = { box: [4, 0.2, 4], position: [2, 0, 4] };

/** A walled yard, with stairs up to a deck beside the lift. */
export const BOXES = [
  { box: [2 * HALF_WIDTH, 1, 2 * HALF_WIDTH], position: [0, -0.5, 0] },
  ...[-HALF_WIDTH, HALF_WIDTH].flatMap((side) => [
    { box: [1, 5, 2 * HALF_WIDTH], position: [side, 2.5, 0] },
    { box: [2 * HALF_WIDTH, 5, 1], position: [0, 2.5, side] },
  ]),
  { box: [8, DECK_HEIGHT, 4], position: [-4, DECK_HEIGHT / 2, 4] },
  ...Array.from({ length: 11 }, (_, step) => {
    const height = DECK_HEIGHT - 0.2 * (step + 1);
    return { box: [8, height, 0.4], position: [-4, height / 2, 6.2 + 0.4 * step] };
  }),
];

/** The lift waits at each end. Engines disagree in the last bit of Math.sin, and a client would be corrected for that. */
export function liftHeight(tick) {
  const share = Math.abs((tick % 480) - 240) / 120 - 0.5;
  return Math.min(Math.max(share, 0), 1) * (DECK_HEIGHT - 0.1);
}

export function createLevel() {
  const world = withCharacters(createWorld(), { maxEntities: CROWD + 100 });
  // Players move as the crowd does. A profile of their own lets a client tell them from it.
  const playerProfile = defineProfile(world, {});
  for (const box of BOXES) addCollider(world, addEntity(world), box);
  const lift = addCollider(world, addEntity(world), { ...LIFT, kinematic: true });
  const [x, , z] = LIFT.position;
  return { world, playerProfile, moveLift: (tick) => moveCollider(world, lift, [x, liftHeight(tick), z]) };
}
