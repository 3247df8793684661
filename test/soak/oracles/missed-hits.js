// Whoever goes further than its own radius in a tick passes through nobody without a hit.
import { EventType } from 'bitecs-character';
import { between, blockEachOther, canMeet, closestApproach, gapBetween, travelOf, wasInLevel } from './capsules.js';

/** Metres. A path that cuts less deeply into a capsule may have grazed it. */
const GRAZE = 0.03;
/** Metres a second squared: the most that bends a free path in the soak. */
const MAX_ACCELERATION = 50;

function pathsAreNear({ was: a0, now: a1 }, { was: b0, now: b1 }) {
  const { min, max } = Math;
  const width = a1.radius + b1.radius;
  return (
    between(min(a0.x, a1.x), max(a0.x, a1.x), min(b0.x, b1.x), max(b0.x, b1.x)) < width &&
    between(min(a0.z, a1.z), max(a0.z, a1.z), min(b0.z, b1.z), max(b0.z, b1.z)) < width
  );
}

const pierces = (a, b) => a.settings.piercesCharacters && !b.settings.piercesCharacters && canMeet(a, b);

const hitsOf = ({ events }, a) => events.filter(({ type, body }) => type === EventType.Hit && body === a);
const hasHit = (view, a, b) => hitsOf(view, a).some(({ other }) => other === b.eid);

/** How far from a straight line a body may have gone. One that was blocked, or has climbed, went round a corner. */
function bendOf(view, body) {
  const { was, now, settings } = body;
  const blocked = hitsOf(view, body).some(({ other }) => !(settings.piercesCharacters && view.bodyOf[other]));
  const cornered = blocked || was.mode !== now.mode || (now.grounded && was.y !== now.y);
  const own = view.seconds * now.timeScale;
  const smooth = (MAX_ACCELERATION * own * own) / 8 + Math.abs(was.height - now.height);
  if (!cornered) return smooth;
  return body.disturbed ? Infinity : smooth + travelOf(body) + was.speed * view.seconds;
}

/** How deep into `b` the path of `a` must have cut, with no hit to show for it. */
function unreportedDepth(view, a, b) {
  if (!(blockEachOther(a, b) || (pierces(a, b) && !b.dodging)) || gapBetween(a.was, b.was) < GRAZE) return 0;
  if (a.piled && b.piled && !pierces(a, b)) return 0;
  const depth = -closestApproach(a, b);
  if (depth <= GRAZE || hasHit(view, a, b) || hasHit(view, b, a)) return 0;
  if (wasInLevel(view.room, a) || wasInLevel(view.room, b)) return 0;
  return depth - bendOf(view, a) - bendOf(view, b);
}

export function judgeMissedHits(report) {
  return (view) => {
    for (const a of view.bodies) {
      if (a.placed || travelOf(a) <= a.now.radius) continue;
      for (const b of view.bodies) {
        const depth = a !== b && !b.placed && pathsAreNear(a, b) ? unreportedDepth(view, a, b) : 0;
        if (depth > GRAZE) report('missed hit', a, `${depth.toFixed(3)} m deep`, b);
      }
    }
  };
}
