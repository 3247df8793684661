// Moves a walker. Its move is horizontal, the floor sets its height, and so every obstacle is a line on the map.
import { Hit } from '../../collision/probe';
import { Vec3 } from '../../collision/vec3';
import { probeGround, standOn } from './ground';
import type { Mover } from './mover';
import { MOST_PLANES } from './planes';
import { safeAdvance } from './recover';
import { stepUp } from './step-up';
import { isBarrier } from './tops';
import { isHeadOn, restoreSpeed } from './walls';

/** Changes of slope and strides up steps in one move. At the default size, enough for 150 m/s on stairs. */
const MOST_CLIMBS = 32;

/** The normals of the walls met so far. */
const walls = Array.from({ length: MOST_PLANES }, () => new Vec3());
/** The whole move, as those walls leave it. */
const heading = new Vec3();
const step = new Vec3();
const achieved = new Vec3();
const line = new Vec3();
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
  let slides = 0;
  let climbs = 0;
  let hasStepped = false;
  let hasDucked = false;
  let hindered = false;
  do {
    account(m);
    if (hasStepped) refreshFloor(m);
    if (climbs < MOST_CLIMBS && takeRamp(m)) {
      climbs++;
    } else if (!hasDucked && m.hit.normal.y < 0 && step.y > 0) {
      // The slope may end before the ceiling matters, as it does at the top of a stair.
      hasDucked = true;
      m.floor.level();
    } else if (climbs < MOST_CLIMBS && stepUp(m, step)) {
      climbs++;
      hasStepped = true;
      m.floor.level();
    } else {
      hindered = true;
      m.reportObstacle();
      if (slides === m.profile.maxSlides || isHeadOn(m, m.hit.normal)) heading.clear();
      else walls[slides++].copy(m.hit.normal);
    }
    if (slides > 0 && !heading.isZero()) slideAlongWalls(m, slides);
    followFloor(m);
  } while (!step.isZero() && m.advance(step));

  m.hit.measure = 1;
  account(m);
  if (!hindered) return;
  m.velocity.x = achieved.x / m.seconds;
  m.velocity.z = achieved.z / m.seconds;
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
  if (!m.isWalkable(hit.normal) || isBarrier(m, hit)) return false;
  if (m.isWalkable(hit.face)) {
    standOn(m, hit);
  } else {
    // The crest of steep faces can be rolled over, but it is no floor to measure the next step from.
    m.floor.follow(hit.normal);
    m.floor.onEdge = true;
  }
  return true;
}

/** Turns each wall into the line where it meets the floor, so that no slide climbs it or is pressed under it. */
function slideAlongWalls(m: Mover, count: number): void {
  const { planes, floor } = m;
  planes.count = 0;
  for (let i = 0; i < count; i++) {
    const wall = walls[i];
    line.x = wall.x + wall.y * floor.slopeX;
    line.z = wall.z + wall.y * floor.slopeZ;
    m.constrainOnGround(line);
    if (line.normalize()) planes.add(line);
  }
  heading.copy(m.move);
  planes.slide(heading);
  if (m.profile.keepSpeed) restoreSpeed(heading, m.move);
}
