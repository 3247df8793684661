// Ladder climbing, as a mode of the game's own.
import { addEntity } from 'bitecs';
import { addVolume, defineMode, EventType, Mode, readEvents, setMode } from 'bitecs-character';

const CLIMB_SPEED = 2.5;
const PUSH_OFF_SPEED = 3;
/** Metres of the ladder's volume that reach above the ledge, so that the feet clear it. */
const OVERSHOOT = 0.15;

export function createLadders(world) {
  const ladders = new Map();
  const { Input, MovementMode, Position } = world.characters;

  const climbing = defineMode(world, {
    // The volume of the ladder that it is on.
    state: { ladder: 0 },
    step(tools, state) {
      const { eid, input, velocity, position, seconds } = tools;
      // Entering the mode resets its state, so the ladder is taken up here.
      state.ladder[eid] ||= nearest(position);
      const ladder = ladders.get(state.ladder[eid]);
      const [x, , z] = ladder.facing;
      // Pushing towards the ladder climbs it, and pulling away goes down.
      const effort = input[0] * x + input[2] * z;

      if (tools.jumped) {
        velocity.set([-x * PUSH_OFF_SPEED, PUSH_OFF_SPEED, -z * PUSH_OFF_SPEED]);
        tools.switchTo(Mode.Falling, seconds);
      } else if (position[1] > ladder.top + OVERSHOOT) {
        velocity.set([x * CLIMB_SPEED, 0, z * CLIMB_SPEED]);
        tools.switchTo(Mode.Falling, seconds);
      } else if (effort < 0 && tools.findFloor(0.05)) {
        tools.switchTo(Mode.Walking, seconds);
      } else {
        velocity.set([0, effort * CLIMB_SPEED, 0]);
        tools.slide([0, velocity[1] * seconds, 0]);
      }
    },
  });

  function nearest([x, , z]) {
    const distance = ({ foot }) => (foot[0] - x) ** 2 + (foot[2] - z) ** 2;
    return [...ladders].reduce((best, next) => (distance(next[1]) < distance(best[1]) ? next : best))[0];
  }

  return {
    mode: climbing,

    /** `foot` is where it meets the ground at the wall, and `facing` the way that a climber looks. */
    add(foot, height, facing) {
      const position = [foot[0], foot[1] + height / 2, foot[2]];
      const volume = addVolume(world, addEntity(world), { cylinder: { radius: 0.2, height }, position });
      ladders.set(volume, { foot, facing, top: foot[1] + height });
    },

    /** Call it after each step or update: whoever has walked into a ladder takes hold of it. */
    update() {
      for (const { entity, volume } of readEvents(world, EventType.OverlapBegin)) {
        const ladder = ladders.get(volume);
        if (!ladder || MovementMode.mode[entity] === climbing.id || Position.y[entity] > ladder.top - 0.5) continue;
        if (Input.consumedX[entity] * ladder.facing[0] + Input.consumedZ[entity] * ladder.facing[2] > 0)
          setMode(world, entity, climbing);
      }
    },
  };
}
