// Moves a walker. Its move is horizontal, the floor sets its height, and so every obstacle is a line on the map.

import type { Filter } from '../../collision/filter';
import { NOT_FETCHED } from '../../collision/probe';
import { Hit } from '../../collision/shapes';
import type { Profile } from '../../components/profile';
import { Vec3 } from '../../math/vec3';
import type { Floor } from '../context/floor';
import { ADDS_TO_MOVE, MotionOverride } from '../context/motion-override';
import type { Mover } from '../context/mover';
import { safeAdvance } from './depenetrate';
import { probeGround, standOn } from './floor/ground';
import { hasWalkableFace, isGentle, isHeadToWalkOn } from './floor/slopes';
import { note } from './report';
import { isBarrier, isWithinStep, measureFromRiser } from './step-detection';
import { stepUp } from './step-up';
import { WallConstraints } from './wall-constraints';

/** Changes of slope and step-ups in one move. At the default size, enough for 150 m/s on stairs. */
const MAX_CLIMBS = 32;

const walls = new WallConstraints();
/** The whole move, as the walls leave it. */
const heading = new Vec3();
const remainder = new Vec3();
const achieved = new Vec3();
const ground = new Hit();

/** Makes `m.move` along `m.floor`. If anything hinders it, `m.velocity` becomes what was achieved. */
export function stepSlideMove(m: Mover, filter: Filter, fetched = NOT_FETCHED): void {
  heading.copy(m.move);
  m.left = 1;
  updateRemainder(m);
  if (safeAdvance(m, filter, remainder, fetched)) {
    achieved.clear();
    resolveHits(m, filter);
  } else if (!m.floor.onEdge) {
    m.floor.point.y += remainder.y;
  }
}

/** Sets `remainder` to what is left of the move, along the floor. */
function updateRemainder(m: Mover): void {
  remainder.x = heading.x * m.left;
  remainder.z = heading.z * m.left;
  followFloor(remainder, m.floor, m.profile);
}

/** Tilts a horizontal displacement on to the floor's slope, keeping its heading. */
export function followFloor(displacement: Vec3, { slopeX, slopeZ }: Floor, profile: Profile): void {
  const { x, z } = displacement;
  const y = slopeX * x + slopeZ * z;
  const shrink =
    profile.constantSpeedOnSlopes === true && y !== 0 ? Math.sqrt((x * x + z * z) / (x * x + z * z + y * y)) : 1;
  displacement.x = x * shrink;
  displacement.y = y * shrink;
  displacement.z = z * shrink;
}

/** Climbs or slides along each thing that blocks the move, until the move is made or cannot be. @flatten */
function resolveHits(m: Mover, filter: Filter): void {
  const { floor, hit } = m;
  let climbs = 0;
  let hasStepped = false;
  let hasDucked = false;
  walls.reset();
  m.planes.count = 0;
  do {
    recordProgress(m);
    if (hasStepped) refreshFloor(m, filter);
    if (climbs < MAX_CLIMBS && takeRamp(m, filter)) {
      climbs++;
      note(m, 'ramp', hit);
    } else if (!hasDucked && hit.normal.y < 0 && remainder.y > 0) {
      // The slope may end before the ceiling matters, as it does at the top of a stair.
      hasDucked = true;
      floor.level();
    } else {
      measureFromRiser(m, filter, hit);
      const low = climbs < MAX_CLIMBS && isWithinStep(m, hit);
      if (low && stepUp(m, filter, remainder)) {
        climbs++;
        hasStepped = true;
        floor.level();
      } else {
        if (!low && !hit.isCharacter && hit.normal.y > -hit.minWalkableNormalY) note(m, 'stepTooHigh', hit);
        walls.block(m, low);
      }
    }
    if (walls.hindered) walls.steer(m, heading);
    updateRemainder(m);
  } while (!remainder.isZero() && m.advance(filter, remainder));

  hit.fraction = 1;
  recordProgress(m);
  if (!walls.hindered || (m.overrides & MotionOverride.Override) !== 0) return;
  if ((m.overrides & ADDS_TO_MOVE) !== 0) {
    // What was achieved is partly a source's or a neighbour's.
    m.planes.slide(m.velocity);
    return;
  }
  m.velocity.x = achieved.x / m.seconds;
  m.velocity.z = achieved.z / m.seconds;
  walls.pursuit.restore(m.velocity);
  m.velocity.y = 0;
}

/** Books the share `m.hit.fraction` of `remainder` as done. */
function recordProgress(m: Mover): void {
  const share = m.hit.fraction;
  achieved.x += heading.x * m.left * share;
  achieved.z += heading.z * m.left * share;
  m.left *= 1 - share;
  if (!m.floor.onEdge) m.floor.point.y += remainder.y * share;
  remainder.x *= 1 - share;
  remainder.z *= 1 - share;
}

/** Finds the floor after a step-up, so that a second step in the same move is measured from the first. */
function refreshFloor(m: Mover, filter: Filter): void {
  m.limits.reach = m.profile.stepHeight;
  if (!probeGround(m, filter, ground)) return;
  m.floor.adopt(ground);
}

/** Makes the rest of the move follow the ground that `m.hit` is on. False if that ground is not walkable. */
function takeRamp(m: Mover, filter: Filter): boolean {
  const { hit, floor } = m;
  if (isHeadToWalkOn(floor, hit)) {
    floor.follow(hit.normal);
    return true;
  }
  if (!isGentle(hit) || isBarrier(m, filter, hit)) return false;
  if (hasWalkableFace(hit)) {
    standOn(floor, hit);
  } else {
    // The foot can roll over the crest of steep faces, but the next step is not measured from there.
    m.floor.follow(hit.normal);
    m.floor.onEdge = true;
  }
  return true;
}
