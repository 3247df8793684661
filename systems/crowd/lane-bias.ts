// Velocity obstacles alone lock solid where two dense crowds meet. So a walker that others hold up by coming the other
// way bears right, and so do those behind it, which sorts a corridor into lanes and a crossing into a roundabout.
import { Vec3, type VectorColumns } from '../../math/vec3';
import { MotionOverride } from '../context/motion-override';
import type { Character } from '../context/mover';
import { INTENT, LANE_BIAS, RADIUS, SNAPSHOT_STRIDE, VELOCITY } from '../context/snapshot';

/** The tangent of the angle by which it bears right at most. */
const MAX_LANE_BIAS = 1.5;
/** The share of a leader's veer that a follower takes. */
const FOLLOWING = 0.97;
/** Seconds that a veer takes to build up or to fade. */
const RESPONSE = 0.2;
/** It veers fully once it has lost the inverse of this share of its speed. */
const IMPATIENCE = 3;
/** A smaller veer is none. */
const MIN_LANE_BIAS = 1e-3;

/** One who comes the other way at less than this share of the walker's speed is only standing about. */
const IN_EARNEST = 0.2;

/** Set by `updateLaneBias`: the unit direction that the walker would take without its veer. */
export const course = new Vec3();
const heading = new Vec3();
const theirs = new Vec3();

/** Turns the tick's input and path request by the veer. */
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

/** Sets the next tick's veer from the nearest neighbours. `places` has a squared distance, x and z for each. */
export function updateLaneBias(
  m: Character,
  rows: Float64Array,
  nearest: Int32Array,
  places: Float64Array,
  count: number,
): void {
  const { id, frame } = m;
  const { laneBias } = m.components.Crowding;
  const a = id * SNAPSHOT_STRIDE;
  heading.read(rows, a + INTENT);
  theirs.read(rows, a + VELOCITY);
  frame.toLocal(heading);
  frame.toLocal(theirs);
  // Where it would go without the veer.
  const tangent = MAX_LANE_BIAS * rows[a + LANE_BIAS];
  const speed = Math.sqrt(heading.x * heading.x + heading.z * heading.z);
  const length = speed * Math.sqrt(1 + tangent * tangent);
  const x = (heading.x + heading.z * tangent) / length;
  const z = (heading.z - heading.x * tangent) / length;
  const hindrance = Math.min(
    Math.max(IMPATIENCE * (1 - (theirs.x * heading.x + theirs.z * heading.z) / (speed * speed)), 0),
    1,
  );
  course.x = x;
  course.z = z;

  let wanted = 0;
  for (let k = 0; k < count; k++) {
    const b = nearest[k] * SNAPSHOT_STRIDE;
    const ahead = places[3 * k + 1] * x + places[3 * k + 2] * z;
    const aside = Math.abs(places[3 * k + 2] * x - places[3 * k + 1] * z);
    if (!(ahead > 0 && aside < rows[a + RADIUS] + rows[b + RADIUS])) continue;
    theirs.read(rows, b + INTENT);
    frame.toLocal(theirs);
    const theirTangent = MAX_LANE_BIAS * rows[b + LANE_BIAS];
    const opposes =
      (theirs.x + theirs.z * theirTangent) * x + (theirs.z - theirs.x * theirTangent) * z < -IN_EARNEST * speed;
    wanted = Math.max(wanted, opposes ? hindrance : FOLLOWING * rows[b + LANE_BIAS]);
  }
  const seconds = m.components.TickState.seconds[id];
  const next = laneBias[id] + ((wanted - laneBias[id]) * seconds) / (RESPONSE + seconds);
  laneBias[id] = next > MIN_LANE_BIAS ? next : 0;
}
