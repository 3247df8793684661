// Distances to upright capsules, each given by its feet, `radius` and `height`, and which pairs of characters collide.
import { Mode } from 'bitecs-character';

/** The distance between two ranges of a line, or 0 if they overlap. */
export const between = (low, high, otherLow, otherHigh) => Math.max(low - otherHigh, otherLow - high, 0);

export const length = (x, y, z) => Math.sqrt(x * x + y * y + z * z);

/** Between the surfaces, and negative in an overlap. `a` is displaced by x, y and z. */
export function gapBetween(a, b, x = 0, y = 0, z = 0) {
  const rise = between(a.y + y + a.radius, a.y + y + a.height - a.radius, b.y + b.radius, b.y + b.height - b.radius);
  return length(a.x + x - b.x, rise, a.z + z - b.z) - a.radius - b.radius;
}

export function gapToPoint({ x, y, z, radius, height }, point) {
  return length(point[0] - x, between(point[1], point[1], y + radius, y + height - radius), point[2] - z) - radius;
}

export const travelOf = ({ was, now }) => length(now.x - was.x, now.y - was.y, now.z - was.z);

/** A crowd keeps the room for the step that a character asks for, even if the character is then held up. */
export const askedStep = ({ now, settings }, seconds) =>
  now.mode === Mode.Projectile ? 0 : settings.maxSpeed * seconds * now.timeScale;

/** The least gap while two bodies go straight through the tick. The gap is convex in time, so thirds close in on it. */
export function closestApproach(a, b) {
  const [x, y, z] = ['x', 'y', 'z'].map((axis) => a.was[axis] - a.now[axis] - (b.was[axis] - b.now[axis]));
  const gapAt = (back) => gapBetween(a.now, b.now, x * back, y * back, z * back);
  let [low, high] = [0, 1];
  for (let i = 0; i < 24; i++) {
    const third = (high - low) / 3;
    if (gapAt(low + third) < gapAt(high - third)) high -= third;
    else low += third;
  }
  return gapAt(low);
}

/** Whether their profiles let two bodies meet, be it to block or to pierce. */
export function canMeet({ settings: a }, { settings: b }) {
  const layersAgree = (a.characterMask & b.characterLayers) !== 0 && (b.characterMask & a.characterLayers) !== 0;
  return layersAgree && a.characterCollision && b.characterCollision;
}

const isSolid = ({ settings, dodging }) => !settings.piercesCharacters && !dodging;

export const blockEachOther = (a, b) => isSolid(a) && isSolid(b) && canMeet(a, b);

/** Whether a body began the tick inside the level. Getting out of there is no sweep, and outranks any neighbour. */
export function wasInLevel({ solids }, { was }) {
  return was.stuck || solids.penetration(was.x, was.y, was.z, was.radius, was.height) > 0.01;
}
