// A wind zone, as a system of the game's own. It blows whoever has the `Windblown` tag and is in its box.
import { addSystem } from 'bitecs-character';

export const Windblown = {};

/** `wind` is in metres a second squared. Returns a function that ends the wind. */
export function addWindZone(world, { min, max, wind }) {
  const { Position, Velocity } = world.characters;
  const within = (value, axis) => value >= min[axis] && value <= max[axis];

  return addSystem(world, {
    name: 'wind',
    query: [Windblown],
    after: 'velocity',
    run(eids, seconds) {
      for (const eid of eids) {
        if (!within(Position.x[eid], 0) || !within(Position.y[eid], 1) || !within(Position.z[eid], 2)) continue;
        Velocity.x[eid] += wind[0] * seconds[eid];
        Velocity.y[eid] += wind[1] * seconds[eid];
        Velocity.z[eid] += wind[2] * seconds[eid];
      }
    },
  });
}
