// A hit's point is on both things that met, and its normal is a direction.
import { EventType, Mode } from 'bitecs-character';
import { askedStep, canMeet, gapToPoint, length, travelOf } from './capsules.js';

/** Metres from a surface at which a point is still on it: two skins, and the softness of a crowd. */
const ON_SURFACE = 0.05;
const UNIT_ERROR = 1e-3;

/** Whether a body's surface could have been at a point in this tick, had it gone on as it meant to. */
function couldReach(body, point, seconds) {
  const { was, now, settings } = body;
  // A launch or a source gives a speed that neither end of the tick need show.
  if (body.disturbed) return true;
  const own = seconds * now.timeScale;
  const asked = askedStep(body, seconds);
  const gain = settings.acceleration * own * own;
  const reach = Math.max(was.speed * seconds, now.speed * seconds, asked, travelOf(body)) + gain + ON_SURFACE;
  return Math.min(gapToPoint(was, point), gapToPoint(now, point)) <= reach;
}

function isOnLevel({ solids, ledges }, [x, y, z]) {
  // With an axis of no length, three-mesh-bvh would overlook a triangle of no area.
  return [solids, ledges].some((part) => part.penetration(x, y - ON_SURFACE, z, ON_SURFACE, 2.01 * ON_SURFACE) > 0);
}

export function judgeFalseHits(report, isSampled) {
  return ({ events, bodyOf, room, seconds }) => {
    for (const { type, body, other, point, vector } of events) {
      if (type !== EventType.Hit) continue;
      const struck = bodyOf[other];
      // A game takes a projectile's hits on characters for shots, so all of those are judged.
      if (!(struck && body.now.mode === Mode.Projectile) && !isSampled()) continue;
      // A piercing hit's point goes along with the one who was struck.
      const pierced = struck && body.settings.piercesCharacters;
      const blame = (why) => report('false hit', body, `${why} at ${point.map((part) => part.toFixed(3))}`, struck);
      if (Math.abs(length(...vector) - 1) > UNIT_ERROR) blame('with no normal');
      else if (!pierced && !couldReach(body, point, seconds)) blame('away from itself');
      else if (struck && !canMeet(body, struck)) blame('on one that it cannot meet');
      else if (!(struck ? couldReach(struck, point, seconds) : isOnLevel(room, point))) blame('on thin air');
    }
  };
}
