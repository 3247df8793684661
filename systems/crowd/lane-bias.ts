// Velocity obstacles alone lock solid where two dense crowds meet. So a walker that others hold up by coming the other
// way bears right, and so do those behind it, which sorts a corridor into lanes and a crossing into a roundabout.

import { Vec3, type VectorColumns } from '../../math/vec3';
import { MotionOverride } from '../context/motion-override';
import type { Character } from '../context/mover';
import type { Nearby } from './nearby';

/** The tangent of the greatest angle by which a walker bears right. */
const MAX_LANE_BIAS = 1.5;
/** The share of a leader's bias that a follower takes. */
const FOLLOWING = 0.97;
/** Seconds that a bias takes to build up or to fade. */
const RESPONSE = 0.2;
/** The bias is full once the walker has lost the inverse of this share of its speed. */
const IMPATIENCE = 3;
/** A smaller bias is none. */
const MIN_LANE_BIAS = 1e-3;

/** A neighbour that comes the other way at less than this share of the walker's speed counts as standing. */
const IN_EARNEST = 0.2;

/** Set by `updateLaneBias`: the unit direction that the walker would take without its bias. */
export const course = new Vec3();

/** Turns the tick's input and path request by the bias. */
export function bearRight(m: Character): void {
  turn(m, m.components.ShapedInput);
  if ((m.overrides & MotionOverride.Requested) !== 0) turn(m, m.components.PathVelocity);
}

function turn({ components, id }: Character, columns: VectorColumns): void {
  const tangent = MAX_LANE_BIAS * components.Crowding.laneBias[id];
  const cosine = 1 / Math.sqrt(1 + tangent * tangent);
  const x = columns.x[id];
  const z = columns.z[id];
  columns.x[id] = (x - z * tangent) * cosine;
  columns.z[id] = (z + x * tangent) * cosine;
}

/** Sets the next tick's bias from the nearest neighbours. */
export function updateLaneBias(m: Character, { self, neighbours, count }: Nearby): void {
  const { id, seconds } = m;
  const { laneBias } = m.components.Crowding;
  const { intent, velocity } = self;
  const tangent = MAX_LANE_BIAS * self.laneBias;
  const length = Math.sqrt(intent.x * intent.x + intent.z * intent.z);
  const x = (intent.x + intent.z * tangent) / (length * Math.sqrt(1 + tangent * tangent));
  const z = (intent.z - intent.x * tangent) / (length * Math.sqrt(1 + tangent * tangent));
  const progress = ((velocity.x * intent.x + velocity.z * intent.z) * m.tick.seconds) / (length * length);
  const hindrance = Math.min(Math.max(IMPATIENCE * (1 - progress), 0), 1);
  course.x = x;
  course.z = z;

  let wanted = 0;
  for (let k = 0; k < count; k++) {
    const { towards, distance, radii, intent: theirs, laneBias: theirBias } = neighbours[k];
    const theirTangent = MAX_LANE_BIAS * theirBias;
    const opposes =
      (theirs.x + theirs.z * theirTangent) * x + (theirs.z - theirs.x * theirTangent) * z < -IN_EARNEST * length;
    // In a horde hardly anyone passes this test, so the processor guesses it well.
    if (!opposes && theirBias === 0) continue;
    const isInTheWay = towards.x * x + towards.z * z > 0 && Math.abs(towards.z * x - towards.x * z) * distance < radii;
    if (isInTheWay) wanted = Math.max(wanted, opposes ? hindrance : FOLLOWING * theirBias);
  }
  const next = laneBias[id] + ((wanted - laneBias[id]) * seconds) / (RESPONSE + seconds);
  laneBias[id] = next > MIN_LANE_BIAS ? next : 0;
}
