// Moves a character that is off the ground, sliding along whatever it meets.

import { BLOCKING } from '../../collision/filter';
import { ColliderFlag } from '../../components/collider-state';
import { Planes } from '../../math/planes';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import { safeAdvance } from './depenetrate';
import { findLanding } from './floor/find-floor';
import { isFloor } from './floor/slopes';
import { Pursuit } from './platform/collider-motion';
import { travelsAlong } from './platform/inherited';
import { hitCeiling, reportHit, reportObstacle } from './report';
import { isHeadOn, restoreSpeed } from './walls';

/** A contact whose normal has less `y` than this is on the capsule's side, and is not worth a look for a floor. */
const MIN_FOOT_Y = 0.01;
/** The cosine of 6 degrees. From a crest or a head with less tilt, gravity alone takes seconds to start a slide. */
const CREST_Y = 0.995;
/** Metres a second at which a character at least leaves such a crest. */
const TIPPING_SPEED = 0.3;

const remainder = new Vec3();
const normal = new Vec3();
const before = new Vec3();
const level = new Vec3();
const upright = new Planes();
const pursuit = new Pursuit();
const inherited = new Vec3();
const drop = new Vec3();
let wasSliding = false;

/**
 * Makes `m.move`, and takes from `m.velocity` what runs into a surface.
 * True if the move ended early on a floor, with `m.floor` set and the share `m.left` of the move unmade.
 * `onSlope` says that the last move ended on a steep face.
 */
export function slide(m: Mover, fetched: number, onSlope: boolean): boolean {
  wasSliding = onSlope;
  remainder.copy(m.move);
  m.left = 1;
  if (!safeAdvance(m, BLOCKING, remainder, fetched)) return false;

  const { planes, hit } = m;
  planes.count = 0;
  upright.count = 0;
  pursuit.clear();
  if (!hit.isCharacter && travelsAlong(m, hit.entity)) pursuit.frame.load(m.components.Inherited, m.id);
  m.velocity.subtract(pursuit.frame);
  const landed = resolveHits(m);
  m.velocity.add(pursuit.frame);
  return landed;
}

function resolveHits(m: Mover): boolean {
  const { hit } = m;
  let slides = 0;
  let metLevel = false;
  do {
    m.left *= 1 - hit.fraction;
    // Between two other walls, the least tilt can stop a fall.
    if (hit.normal.y > (m.planes.count < 2 ? MIN_FOOT_Y : 0) && findLanding(m, remainder)) {
      reportHit(m);
      takeBackGain(m);
      deflect(m, m.velocity);
      return true;
    }
    metLevel ||= !hit.isCharacter && (m.components.ColliderState.flags[hit.entity] & ColliderFlag.Moved) === 0;
    meetSurface(m);
    remainder.copy(m.move);
    deflect(m, remainder);
    remainder.x *= m.left;
    remainder.y *= m.left;
    remainder.z *= m.left;
  } while (slides++ < m.profile.maxSlides && !remainder.isZero() && m.advance(BLOCKING, remainder));
  deflect(m, m.velocity);
  pursuit.restore(m.velocity);
  if (metLevel) deflectInherited(m);
  if (m.planes.count > 1 && m.components.FloorState.hit[m.id] !== 0) touchCrease(m);
  return false;
}

/** Takes back the air control and gravity of the time after a landing, which goes to walking. */
function takeBackGain({ components: { VelocityGain }, id, velocity, left }: Mover): void {
  velocity.x -= VelocityGain.x[id] * left;
  velocity.y -= VelocityGain.y[id] * left;
  velocity.z -= VelocityGain.z[id] * left;
}

/** What a wall at rest has taken from the inherited velocity is gone from the frame of reference too. */
function deflectInherited(m: Mover): void {
  inherited.load(m.components.Inherited, m.id);
  deflect(m, inherited);
  inherited.store(m.components.Inherited, m.id);
}

function meetSurface(m: Mover): void {
  const { move, velocity, hit } = m;
  reportObstacle(m);
  pursuit.meet(m);
  if (hit.normal.y > MIN_FOOT_Y) touchSlope(m);
  if (hit.normal.y > CREST_Y && (hit.onEdge || hit.isCharacter) && move.y < 0) tipOffCrest(m);
  if (hitCeiling(m)) {
    if (!m.profile.slideOnCeilings && move.y > 0) {
      move.y = 0;
      velocity.y = Math.min(velocity.y, 0);
      return;
    }
  } else if (Math.abs(hit.normal.y) <= MIN_FOOT_Y && isHeadOn(m, hit.normal)) {
    move.x = move.z = velocity.x = velocity.z = 0;
  }
  normal.copy(hit.normal);
  m.constrain(normal);
  if (normal.normalize()) m.planes.add(normal);
  normal.y = 0;
  if (normal.normalize()) upright.add(normal);
}

/** Shows in `FloorState` a surface under the foot that does not support the character. */
function touchSlope(m: Mover): void {
  const { floor, id } = m;
  const { FloorState } = m.components;
  floor.adopt(m.hit);
  floor.normal.copy(m.hit.normal);
  floor.level();
  floor.distance = m.profile.skin;
  floor.store(m.components, id);
  FloorState.hit[id] = 1;
  FloorState.walkable[id] = isFloor(m.hit) ? 1 : 0;
}

function tipOffCrest({ hit, velocity }: Mover): void {
  level.copy(hit.normal);
  level.y = 0;
  if (!level.normalize()) return;
  const speed = velocity.x * level.x + velocity.z * level.z;
  if (Math.abs(speed) >= TIPPING_SPEED) return;
  velocity.x += level.x * (TIPPING_SPEED - speed);
  velocity.z += level.z * (TIPPING_SPEED - speed);
}

/** Tilts `FloorState`'s normal down the crease that the foot slides in, so that air control cannot brake that slide. */
function touchCrease({ components: { FloorState }, id, planes }: Mover): void {
  drop.clear();
  drop.y = -1;
  planes.slide(drop);
  drop.y += 1;
  if (!drop.normalize()) return;
  FloorState.normalX[id] = drop.x;
  FloorState.normalY[id] = drop.y;
  FloorState.normalZ[id] = drop.z;
}

/** Slides a move or a velocity along the surfaces met, without letting them turn speed into height. */
function deflect(m: Mover, v: Vec3): void {
  before.copy(v);
  m.planes.slide(v);
  const highest = Math.max(before.y, 0);
  if (before.y < 0 && wasSliding) {
    keepFalling(m, v);
  } else if (v.y > highest) {
    // The level slide is clear of every surface too, and so is any blend of the two.
    level.copy(before);
    level.y = 0;
    upright.slide(level);
    const share = highest / v.y;
    v.x = level.x + (v.x - level.x) * share;
    v.y = highest;
    v.z = level.z + (v.z - level.z) * share;
  }
  if (m.profile.keepSpeed && isAlongWalls(m)) restoreSpeed(v, before);
}

/** Makes a slide fall as fast as it would with no sideways part. Steering into a crease would hold a character up in it. */
function keepFalling({ planes }: Mover, v: Vec3): void {
  drop.clear();
  drop.y = before.y;
  planes.slide(drop);
  if (v.y <= drop.y) return;
  v.copy(before);
  v.y = 0;
  upright.slide(v);
  v.add(drop);
}

/** Whether only upright walls were met. A stretched slide would run into any other surface. */
function isAlongWalls({ planes }: Mover): boolean {
  for (let i = 0; i < planes.count; i++) if (Math.abs(planes.normals[i].y) > MIN_FOOT_Y) return false;
  return true;
}
