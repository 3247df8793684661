// Turns the controls into one character's input.
import { addEntity } from 'bitecs';
import { addCharacter, addMovementInput, defineProfile, Mode, teleport, updateProfile } from 'bitecs-character';
import { writeInstances } from 'bitecs-character/three';
import { Color, Vector3 } from 'three';
import { createFigures, FIGURE } from './figures.js';

/** Shares of `maxSpeed`. */
const RUN_SCALE = 1.7;
const CROUCH_SCALE = 0.5;

export function createPlayer(world, level, start = level.start.spawn) {
  const { Input, MovementMode, Position, RenderPosition } = world.characters;
  // Heavy, so that it can shoulder through a crowd.
  const profile = defineProfile(world, { pushesCharacters: true, mass: 200, yawRateDegrees: 720 });
  const eid = addCharacter(world, addEntity(world), { position: start, profile });
  const object = createFigures(1, 24);
  object.setColorAt(0, new Color(0xff4d2e));
  const position = new Vector3();

  return {
    eid,
    object,
    position,
    // The ladder is the only mode of the game's own.
    modeName: () => Object.keys(Mode).find((name) => Mode[name] === MovementMode.mode[eid]) ?? 'Climbing',

    tune: (settings) => updateProfile(world, profile, { ...settings, crouchSpeed: CROUCH_SCALE * settings.maxSpeed }),

    steer({ right, ahead, jump, jumpHeld, crouch, run }, heading) {
      const rise = MovementMode.mode[eid] === Mode.Swimming ? jumpHeld - crouch : 0;
      Input.yaw[eid] = heading;
      addMovementInput(world, eid, [-right, rise, ahead], 1, { relative: true });
      // Only a tick clears a press, since a frame may run none.
      if (jump) Input.jump[eid] = 1;
      Input.jumpHeld[eid] = jumpHeld;
      Input.crouch[eid] = crouch;
      MovementMode.speedScale[eid] = run ? RUN_SCALE : 1;
      if (Position.y[eid] < level.fallLimit) teleport(world, eid, level.start.spawn);
    },

    draw() {
      position.set(RenderPosition.x[eid], RenderPosition.y[eid], RenderPosition.z[eid]);
      writeInstances(world, object, [eid], { fit: FIGURE });
    },
  };
}
