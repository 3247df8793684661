// Ladder climbing, as a mode of the game's own.
import { addEntity, hasComponent } from 'bitecs';
import { addVolume, defineMode, EventType, getOverlaps, Mode, readEvents, setMode } from 'bitecs-character';

const CLIMB_SPEED = 2.5;
const PUSH_OFF_SPEED = 3;
/** Metres a second. Slower than this, a character is only resting against the wall. */
const MIN_LEAVING_SPEED = 0.1;
/** Metres that a climber rises above the ledge, so that the feet clear it. */
const OVERSHOOT = 0.15;
/** Metres either side of the ledge's height within which a character is at the top. The volume reaches as high. */
const TOP_ZONE = 0.5;
/** Metres that a climber keeps off the ledge on the way down. */
const CLEARANCE = 0.05;
/** Metres above the ground at which a climber on the way down lets go. */
const FLOOR_REACH = 0.05;
/** The input along a ladder's facing that takes hold of it. Less is a character who is only passing. */
const MIN_EFFORT = 0.3;

/** The part of a horizontal vector that points at the ladder's wall. */
const towards = ({ facing }, x, z) => x * facing[0] + z * facing[2];

export function createLadders(world) {
  const ladders = new Map();
  /** The characters that touch a ladder. */
  const touching = new Set();
  const { Capsule, Input, MovementMode, Position, Velocity } = world.characters;

  const climbing = defineMode(world, {
    // The volume of the climber's ladder.
    state: { ladder: 0 },
    step(tools, state) {
      const { eid, input, velocity, position, seconds } = tools;
      // Entering the mode resets its state, so the ladder is taken up here.
      state.ladder[eid] ||= nearest(position);
      const ladder = ladders.get(state.ladder[eid]);
      const [x, , z] = ladder.facing;
      // Pushing towards the ladder climbs it, and pulling away goes down.
      const effort = towards(ladder, input[0], input[2]);
      const speed = effort * CLIMB_SPEED;

      if (tools.jumped) {
        velocity.set([-x * PUSH_OFF_SPEED, PUSH_OFF_SPEED, -z * PUSH_OFF_SPEED]);
        tools.switchTo(Mode.Falling, seconds);
      } else if (position[1] > ladder.top + OVERSHOOT) {
        velocity.set([x * CLIMB_SPEED, 0, z * CLIMB_SPEED]);
        tools.switchTo(Mode.Falling, seconds);
      } else if (effort < 0 && isOverLedge(ladder, tools)) {
        move(tools, [x * speed, 0, z * speed]);
      } else if (effort < MIN_EFFORT && tools.findFloor(FLOOR_REACH)) {
        tools.switchTo(Mode.Walking, seconds);
      } else {
        move(tools, [0, speed, 0]);
      }
    },
  });

  function move(tools, velocity) {
    tools.velocity.set(velocity);
    tools.slide(velocity.map((speed) => speed * tools.seconds));
  }

  function isOverLedge(ladder, { eid, position: [x, y, z] }) {
    const distance = towards(ladder, ladder.foot[0] - x, ladder.foot[2] - z);
    return y > ladder.top - TOP_ZONE && distance < Capsule.radius[eid] + CLEARANCE;
  }

  function nearest([x, , z]) {
    const distance = ({ foot }) => (foot[0] - x) ** 2 + (foot[2] - z) ** 2;
    return [...ladders].reduce((best, next) => (distance(next[1]) < distance(best[1]) ? next : best))[0];
  }

  function ladderAt(eid) {
    // The character may have been removed since it came.
    if (!hasComponent(world, eid, MovementMode)) return undefined;
    return ladders.get(getOverlaps(world, eid).find((volume) => ladders.has(volume)));
  }

  function takesHold(eid, ladder) {
    const effort = towards(ladder, Input.consumedX[eid], Input.consumedZ[eid]);
    const mode = MovementMode.mode[eid];
    if (mode === climbing.id) return false;
    if (Position.y[eid] > ladder.top - TOP_ZONE) return mode === Mode.Walking && effort <= -MIN_EFFORT;
    // A climber who has just jumped off still touches the ladder.
    const isLeaving = towards(ladder, Velocity.x[eid], Velocity.z[eid]) < -MIN_LEAVING_SPEED;
    return effort >= MIN_EFFORT && !isLeaving;
  }

  return {
    mode: climbing,

    /** `foot` is where the ladder meets the ground at the wall, and `facing` the way that a climber looks. */
    add(foot, height, facing) {
      const cylinder = { radius: 0.2, height: height + TOP_ZONE };
      const position = [foot[0], foot[1] + cylinder.height / 2, foot[2]];
      ladders.set(addVolume(world, addEntity(world), { cylinder, position }), { foot, facing, top: foot[1] + height });
    },

    /** Call this after each step or update: whoever pushes at a ladder, or walks out over its top, takes hold of it. */
    update() {
      for (const { entity, volume } of readEvents(world, EventType.OverlapBegin))
        if (ladders.has(volume)) touching.add(entity);
      for (const eid of touching) {
        const ladder = ladderAt(eid);
        if (!ladder) touching.delete(eid);
        else if (takesHold(eid, ladder)) setMode(world, eid, climbing);
      }
    },
  };
}
