import type { Filter } from '../../collision/filter';
import { Hit } from '../../collision/shapes';
import type { TraceReason } from '../../components/trace';
import { Planes } from '../../math/planes';
import { Vec3 } from '../../math/vec3';
import { Count } from '../context/counts';
import type { Mover } from '../context/mover';
import { note } from './report';
import { findTop, hasHeadroom, lowerFoot, risesPastStep, STEP_PROBE_RADII } from './step-detection';

/** Slops by which the look ahead goes further into the obstacle, so that even the shortest move finds it. */
const NUDGE = 2;
/** Walls that a lift may slide up. */
const MAX_LEANS = 3;
/** The most that a lift goes sideways for each metre up. Whatever would turn it further is a ceiling. */
const MAX_LEAN = 1;
/** The cosine of 75 degrees. The trace calls nothing steeper a slope: a crate that is pushed tilts a little. */
const MIN_SLOPE_NORMAL_Y = 0.26;

const ahead = new Vec3();
const lift = new Vec3();
const top = new Hit();
const overhead = new Hit();
const limits = new Planes();

/**
 * Lifts a walker that `m.hit` blocks, just high enough for the next part of `remainder` to clear the obstacle.
 * The lift does not move forward, so stepping adds no distance. False, with nothing changed, if this is no step.
 * `m.planes` are the walls that the walker is sliding along.
 */
export function stepUp(m: Mover, filter: Filter, remainder: Vec3): boolean {
  const { position, hit, capsule } = m;
  if (risesPastStep(m, filter, hit)) return refuse(m, toplessReason(hit), hit);
  const share = Math.min(
    1,
    (STEP_PROBE_RADII * m.radius) / Math.sqrt(remainder.x * remainder.x + remainder.z * remainder.z),
  );
  ahead.x = remainder.x * share - hit.normal.x * NUDGE * capsule.slop;
  ahead.y = 0;
  ahead.z = remainder.z * share - hit.normal.z * NUDGE * capsule.slop;
  m.planes.slide(ahead);
  ahead.add(position);
  // Beside a wall the foot only comes down on the floor again, give or take rounding.
  if (!lowerFoot(m, filter, ahead, top) || ahead.y <= position.y + capsule.slop / 10)
    return refuse(m, 'stepTooHigh', hit);
  if (!findTop(m, filter, top)) return refuse(m, toplessReason(hit), hit);
  if (!hasHeadroom(m, filter, top.point)) return refuse(m, 'noHeadroom', top);
  if (!findLift(m, filter) || losesGround(remainder)) return refuse(m, 'liftBlocked', overhead);
  position.add(lift);
  m.counts[Count.StepUps]++;
  note(m, 'steppedUp', top);
  return true;
}

/** Whether an overhang has turned `lift` back by more than the move goes on. The walker would drop and try again for ever. */
function losesGround({ x, z }: Vec3): boolean {
  return (lift.x + x) * x + (lift.z + z) * z < 0;
}

function toplessReason(hit: Hit): TraceReason {
  return hit.normal.y < MIN_SLOPE_NORMAL_Y ? 'stepTooHigh' : 'noTop';
}

function refuse(m: Mover, reason: TraceReason, hit: Hit): false {
  note(m, reason, hit);
  return false;
}

/** Sets `lift` to the shortest clear way up to the height of `ahead`: straight up, unless a wall leans over. */
function findLift(m: Mover, filter: Filter): boolean {
  const rise = ahead.y - m.position.y;
  limits.count = 0;
  lift.clear();
  lift.y = 1;
  while (limits.count <= MAX_LEANS) {
    m.constrain(lift);
    if (!lift.normalize()) return false;
    limits.add(lift);
    limits.offsets[0] = rise / limits.normals[0].y;
    lift.clear();
    if (!limits.project(lift) || Math.sqrt(lift.x * lift.x + lift.z * lift.z) > MAX_LEAN * rise) return false;
    if (!m.sweepCapsule(filter, lift, overhead)) return true;
    lift.copy(overhead.normal);
  }
  return false;
}
