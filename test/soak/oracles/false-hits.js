// A hit's point is on both things that met, and its normal is a direction.
import { EventType } from 'bitecs-character';
import { askedStep, canMeet, gapToPoint, length, travelOf } from './capsules.js';

/** Metres from a surface at which a point is still on it: two skins, and the softness of a crowd. */
const ON_SURFACE = 0.05;
const UNIT_ERROR = 1e-3;

/** Whether a body's surface could have been at a point in this tick, had it gone on as it meant to. */
function couldReach(body, point, seconds, slack = 0) {
  const { was, now, settings } = body;
  // A launch or a source gives a speed that neither end of the tick need show.
  if (body.disturbed) return true;
  const own = seconds * now.timeScale;
  const asked = askedStep(body, seconds);
  const gain = settings.acceleration * own * own;
  const reach = Math.max(was.speed * seconds, now.speed * seconds, asked, travelOf(body)) + gain + slack + ON_SURFACE;
  // A walker may rise by a step, find no floor there, and go back.
  const raised = was.grounded ? { ...was, height: was.height + settings.stepHeight } : was;
  return Math.min(gapToPoint(raised, point), gapToPoint(now, point)) <= reach;
}

/** Anyone but a shot slides along a neighbour's tangent plane, which takes it away from the capsule. */
const planeError = (body) => (body.isShot ? 0 : travelOf(body));

function isOnLevel({ solids, ledges }, [x, y, z]) {
  // With an axis of no length, three-mesh-bvh would overlook a triangle of no area.
  return [solids, ledges].some((part) => part.penetration(x, y - ON_SURFACE, z, ON_SURFACE, 2.01 * ON_SURFACE) > 0);
}

export function judgeFalseHits(report, isSampled) {
  return ({ events, bodyOf, room, seconds }) => {
    for (const { type, body, other, point, vector } of events) {
      // A capsule that a triangle runs through has no one point of contact.
      if (type !== EventType.Hit || body.now.stuck) continue;
      const struck = bodyOf[other];
      // A game takes a shot's hits on characters for wounds, so all of those are judged.
      if (!(struck && body.isShot) && !isSampled()) continue;
      // A piercing hit's point goes along with the one who was struck.
      const pierced = struck && body.settings.piercesCharacters;
      const blame = (why) => report('false hit', body, `${why} at ${point.map((part) => part.toFixed(3))}`, struck);
      if (Math.abs(length(...vector) - 1) > UNIT_ERROR) blame('with no normal');
      else if (!pierced && !couldReach(body, point, seconds)) blame('away from itself');
      else if (struck && !canMeet(body, struck)) blame('on one that it cannot meet');
      else if (!(struck ? couldReach(struck, point, seconds, planeError(body)) : isOnLevel(room, point)))
        blame('on thin air');
    }
  };
}
