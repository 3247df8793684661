// Nobody leaves the room, or sinks into what it is built of.
import { Mode } from 'bitecs-character';

/** Metres: the skin, by which a character is meant to stay clear. */
const MAX_DEPTH = 0.01;
/** Metres under the lowest floor at which a character has gone through it. */
const THROUGH_FLOOR = 0.1;

/** One with no mode is told to stay where it is, even in the way of a moving collider, and a nav-walker to ignore the level. */
const mayOverlap = ({ stuck, mode }) => stuck || mode === Mode.None || mode === Mode.NavWalking;

function isInRoom({ bounds: { min, max }, halved }, { now, was, placed }) {
  const { x, y, z } = now;
  // Even those that may overlap never go through a surface as far as their axis.
  const lowest = min[1] - (mayOverlap(now) ? now.radius : THROUGH_FLOOR);
  const crossed = halved && !placed && x * was.x <= 0;
  return !crossed && x > min[0] && x < max[0] && z > min[2] && z < max[2] && y > lowest && y < max[1];
}

export function judgeLevel(report, isSampled) {
  /** By entity: whether it may overlap. A frozen character cannot leave what it was in before. */
  const excused = [];
  return ({ bodies, room }) => {
    for (const body of bodies) {
      const { x, y, z, radius, height, speed, crushed, timeScale } = body.now;
      excused[body.eid] = mayOverlap(body.now) || (timeScale === 0 && excused[body.eid]);
      if (!Number.isFinite(x + y + z + speed)) report('not finite', body);
      else if (!isInRoom(room, body)) report('out of the room', body);
      else if (isSampled() && !excused[body.eid] && !crushed) {
        const depth = room.solids.penetration(x, y, z, radius, height);
        if (depth > MAX_DEPTH) report('in the level', body, `by ${depth.toFixed(3)} m`);
      }
    }
  };
}
