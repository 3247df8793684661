// Moves a walker. Its move is horizontal, the floor sets its height, and so every obstacle is a line on the map.

import { Hit } from '../../collision/shapes';
import { Vec3 } from '../../math/vec3';
import { Steering } from '../context/motion-override';
import type { Mover } from '../context/mover';
import { safeAdvance } from './depenetrate';
import { probeGround, standOn } from './floor/ground';
import { hasWalkableFace, isGentle } from './floor/slopes';
import { note } from './report';
import { isBarrier, isWithinStep, measureFromRiser } from './step-detection';
import { stepUp } from './step-up';
import { Way } from './wall-constraints';

/** Changes of slope and strides up steps in one move. At the default size, enough for 150 m/s on stairs. */
const MOST_CLIMBS = 32;

const way = new Way();
/** The whole move, as the walls leave it. */
const heading = new Vec3();
const step = new Vec3();
const achieved = new Vec3();
const ground = new Hit();

/** Makes `m.move` along `m.floor`. If anything hinders it, `m.velocity` becomes what was achieved. */
export function walk(m: Mover): void {
  heading.copy(m.move);
  m.left = 1;
  followFloor(m);
  if (safeAdvance(m, step)) {
    achieved.clear();
    getPast(m);
  } else if (!m.floor.onEdge) {
    m.floor.point.y += step.y;
  }
}

/** Sets `step` to what is left of the move, along the floor. */
function followFloor(m: Mover): void {
  const { floor } = m;
  step.x = heading.x * m.left;
  step.z = heading.z * m.left;
  step.y = floor.slopeX * step.x + floor.slopeZ * step.z;
  if (!m.profile.constantSpeedOnSlopes || step.y === 0) return;
  const flat = step.x * step.x + step.z * step.z;
  const shrink = Math.sqrt(flat / (flat + step.y * step.y));
  step.x *= shrink;
  step.y *= shrink;
  step.z *= shrink;
}

/** Climbs or slides along each thing that blocks the move, until the move is made or cannot be. */
function getPast(m: Mover): void {
  const { floor, hit } = m;
  let climbs = 0;
  let hasStepped = false;
  let hasDucked = false;
  way.reset();
  m.planes.count = 0;
  do {
    account(m);
    if (hasStepped) refreshFloor(m);
    if (climbs < MOST_CLIMBS && takeRamp(m)) {
      climbs++;
      note(m, 'ramp', hit);
    } else if (!hasDucked && hit.normal.y < 0 && step.y > 0) {
      // The slope may end before the ceiling matters, as it does at the top of a stair.
      hasDucked = true;
      floor.level();
    } else {
      measureFromRiser(m, hit);
      const low = climbs < MOST_CLIMBS && isWithinStep(m, hit);
      if (low && stepUp(m, step)) {
        climbs++;
        hasStepped = true;
        floor.level();
      } else {
        if (!low && !hit.isCharacter && hit.normal.y > -hit.floorY) note(m, 'stepTooHigh', hit);
        way.block(m, low);
      }
    }
    if (way.hindered) way.steer(m, heading);
    followFloor(m);
  } while (!step.isZero() && m.advance(step));

  hit.measure = 1;
  account(m);
  if (!way.hindered || (m.steering & Steering.Override) !== 0) return;
  if ((m.steering & Steering.Additive) !== 0) {
    // What was achieved is partly the source's.
    m.planes.slide(m.velocity);
    return;
  }
  m.velocity.x = achieved.x / m.seconds;
  m.velocity.z = achieved.z / m.seconds;
  way.pursuit.restore(m.velocity);
  m.velocity.y = 0;
}

/** Books the share `m.hit.measure` of `step` as done. */
function account(m: Mover): void {
  const share = m.hit.measure;
  achieved.x += heading.x * m.left * share;
  achieved.z += heading.z * m.left * share;
  m.left *= 1 - share;
  if (!m.floor.onEdge) m.floor.point.y += step.y * share;
  step.x *= 1 - share;
  step.z *= 1 - share;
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
