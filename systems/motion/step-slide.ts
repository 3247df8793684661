// Moves a walker. Its move is horizontal, the floor sets its height, and so every obstacle is a line on the map.

import { Hit } from '../../collision/shapes';
import { Vec3 } from '../../math/vec3';
import { MotionOverride } from '../context/motion-override';
import type { Mover } from '../context/mover';
import { safeAdvance } from './depenetrate';
import { probeGround, standOn } from './floor/ground';
import { hasWalkableFace, isGentle } from './floor/slopes';
import { note } from './report';
import { isBarrier, isWithinStep, measureFromRiser } from './step-detection';
import { stepUp } from './step-up';
import { WallConstraints } from './wall-constraints';

/** Changes of slope and strides up steps in one move. At the default size, enough for 150 m/s on stairs. */
const MAX_CLIMBS = 32;

const walls = new WallConstraints();
/** The whole move, as the walls leave it. */
const heading = new Vec3();
const remainder = new Vec3();
const achieved = new Vec3();
const ground = new Hit();

/** Makes `m.move` along `m.floor`. If anything hinders it, `m.velocity` becomes what was achieved. */
export function stepSlideMove(m: Mover): void {
  heading.copy(m.move);
  m.left = 1;
  followFloor(m);
  if (safeAdvance(m, remainder)) {
    achieved.clear();
    resolveHits(m);
  } else if (!m.floor.onEdge) {
    m.floor.point.y += remainder.y;
  }
}

/** Sets `step` to what is left of the move, along the floor. */
function followFloor(m: Mover): void {
  const { floor } = m;
  remainder.x = heading.x * m.left;
  remainder.z = heading.z * m.left;
  remainder.y = floor.slopeX * remainder.x + floor.slopeZ * remainder.z;
  if (!m.profile.constantSpeedOnSlopes || remainder.y === 0) return;
  const flat = remainder.x * remainder.x + remainder.z * remainder.z;
  const shrink = Math.sqrt(flat / (flat + remainder.y * remainder.y));
  remainder.x *= shrink;
  remainder.y *= shrink;
  remainder.z *= shrink;
}

/** Climbs or slides along each thing that blocks the move, until the move is made or cannot be. */
function resolveHits(m: Mover): void {
  const { floor, hit } = m;
  let climbs = 0;
  let hasStepped = false;
  let hasDucked = false;
  walls.reset();
  m.planes.count = 0;
  do {
    account(m);
    if (hasStepped) refreshFloor(m);
    if (climbs < MAX_CLIMBS && takeRamp(m)) {
      climbs++;
      note(m, 'ramp', hit);
    } else if (!hasDucked && hit.normal.y < 0 && remainder.y > 0) {
      // The slope may end before the ceiling matters, as it does at the top of a stair.
      hasDucked = true;
      floor.level();
    } else {
      measureFromRiser(m, hit);
      const low = climbs < MAX_CLIMBS && isWithinStep(m, hit);
      if (low && stepUp(m, remainder)) {
        climbs++;
        hasStepped = true;
        floor.level();
      } else {
        if (!low && !hit.isCharacter && hit.normal.y > -hit.minWalkableNormalY) note(m, 'stepTooHigh', hit);
        walls.block(m, low);
      }
    }
    if (walls.hindered) walls.steer(m, heading);
    followFloor(m);
  } while (!remainder.isZero() && m.advance(remainder));

  hit.fraction = 1;
  account(m);
  if (!walls.hindered || (m.overrides & MotionOverride.Override) !== 0) return;
  if ((m.overrides & MotionOverride.Additive) !== 0) {
    // What was achieved is partly the source's.
    m.planes.slide(m.velocity);
    return;
  }
  m.velocity.x = achieved.x / m.seconds;
  m.velocity.z = achieved.z / m.seconds;
  walls.pursuit.restore(m.velocity);
  m.velocity.y = 0;
}

/** Books the share `m.hit.measure` of `step` as done. */
function account(m: Mover): void {
  const share = m.hit.fraction;
  achieved.x += heading.x * m.left * share;
  achieved.z += heading.z * m.left * share;
  m.left *= 1 - share;
  if (!m.floor.onEdge) m.floor.point.y += remainder.y * share;
  remainder.x *= 1 - share;
  remainder.z *= 1 - share;
}

/** A second step in one move is measured from the first. */
function refreshFloor(m: Mover): void {
  m.limits.reach = m.profile.stepHeight;
  if (!probeGround(m, ground)) return;
  m.floor.adopt(ground);
}

/** If the hit is with walkable ground, carries on along that. */
function takeRamp(m: Mover): boolean {
  const { hit } = m;
  if (!isGentle(hit) || isBarrier(m, hit)) return false;
  if (hasWalkableFace(hit)) {
    standOn(m, hit);
  } else {
    // The crest of steep faces can be rolled over, but it is no floor to measure the next step from.
    m.floor.follow(hit.normal);
    m.floor.onEdge = true;
  }
  return true;
}
