// Gives each agent a separating plane against every neighbour that it could meet in this tick.
// The plane lies where the two paths meet or come nearest, and so stops neither unless the swept capsules touch.
import {
  CHARGES,
  CLIMB,
  CROWDED,
  DRIFTS,
  DRIVE,
  EMBEDDED,
  FAST,
  FINDINGS,
  FIXED,
  FORCED,
  GROUNDED,
  IN_PILE,
  IN_TRUCE,
  IRRESISTIBLE,
  MASS,
  MAX_CONTACTS,
  PILE_MATE,
  PUSHES,
  PUSHING_MASS,
  QUEUED,
  RADIUS,
  REACH,
  RIDES,
  SEARCHED,
  SEPARATION_RADII,
  SKIN,
  STALLED,
  STANDS_ON_AGENTS,
  SUPPORT,
  TRAITS,
  TRAPPED,
  TRUSTED,
  WALL,
  WALLED,
  WISH,
} from '../../agent-layout';
import { add, dot, larger, rotated, scaled, smaller, splat, sub, unit, vector, xOf } from '../simd';
import {
  addFindings,
  agentAt,
  bitsOf,
  contactCountOf,
  contactsOf,
  gapAt,
  has,
  horizontal,
  normalAt,
  numberOf,
  offsetBetween,
  otherAt,
  quantised,
  setContact,
  setFindings,
  setNumber,
  setVector,
  upOf,
  vectorOf,
} from './agent';
import {
  BODIES,
  centreInUnits,
  DRIFTERS,
  entryAt,
  entryCount,
  extentsInUnits,
  extentsOf,
  idOfEntry,
  isAmong,
  isSleeper,
  PATHS,
  placedExtents,
  pushReach,
} from './grid';
import { conflicts } from './memory';
import {
  axisDistance,
  blockEachOther,
  COINCIDENT,
  closestOnAxis,
  distanceAlong,
  MISS,
  normal,
  timeOfImpact,
  widthOf,
} from './pair';
import { search, stop } from './search';

/** A share of two radii. Agents that overlap by more are deep in one another. */
export const DEEP: f32 = 0.25;
/** In skins. Agents that overlap by more are embedded in one another. A packed crowd gives less. */
const EMBEDDING: f32 = 5;
/** In its radius: how far a trapped agent pushes in a tick. */
const ESCAPE: f32 = f32(SEPARATION_RADII) / 2;
/** An agent that is deep in this many others is in a pile. Its search stops there, which bounds a pile's cost. */
const PILE = 5;
/** In a drifter's radius. A drifter that overlaps at most one other by more has found its place. */
const NEARLY_CLEAR: f32 = 0.2;
/**
 * At a jam, a drifter settles among this many. Those who separate keep the room that they win, which a drifter gives
 * back as it turns. In the open, such knots would squeeze out their members faster than a walk.
 */
const MAX_KNOT = 3;
/** The least tilt, as a sine, of a contact on top of a head, so that nobody balances there. */
const MIN_TILT: f32 = 0.1;
/** The cosine of the tilt that `MIN_TILT` is the sine of. */
const TOP_OF_HEAD: f32 = 0.995;
/** In skins. Drives that close by less than this beyond their gap are not in conflict. */
export const CONFLICT: f32 = 0.02;
/** In skins. The plane through two agents' closest points will do if it stops a miss no further from the capsule than this. */
const PLANE_ERROR: f32 = 0.1;
/**
 * Kilograms behind a drifter's push: enough to open a jam of people, and too little to shift a far heavier blocker.
 * No game is likely to choose this very mass, so it also marks a push as a pile's.
 */
export const PILE_MASS: f32 = 10007;
/** In skins. An agent ignores the one on its head, unless that one has sunk this far in, as it does under a ceiling. */
const SUNK: f32 = 3;
/** Multiples of this spread evenly round a circle. */
const GOLDEN_ANGLE: f64 = 2.399963229728653;

// The agent whose neighbours are being visited.
let self: u32 = 0;
let count: i32 = 0;
let deepOnes: i32 = 0;
/** `EMBEDDED`, or 0. */
let embedded: i32 = 0;
/** Metres by which pushes may bring the agent and a neighbour together. */
let pushMargin: f32 = 0;

/** Finds the contacts of one of `shares` equal parts of the grid. Going in the grid's order keeps neighbours in the cache. */
export function findContacts(share: i32, shares: i32): void {
  const size = (entryCount() + shares - 1) / shares;
  pushMargin = 0;
  for (let index = share * size, end = min(index + size, entryCount()); index < end; index++) {
    const entry = entryAt(index);
    store<u8>(conflicts + index, 0);
    if (isAmong(entry, PATHS)) continue;
    const id = idOfEntry(entry);
    const extents = placedExtents(id);
    // Nobody falls asleep while a neighbour presses it, so sleepers have nothing to do with one another.
    if (isSleeper(entry) && search(id, entry, extents, BODIES | DRIFTERS, true, stop)) continue;
    findAround(id, entry, extents, isAmong(entry, DRIFTERS));
    if (count > 0) store<u8>(conflicts + index, u8(startDrive(id)));
  }
}

/** How far above its centre an agent touches another: at their impact, or on a miss half way through the tick. */
export function contactHeight(id: u32, otherId: u32): f32 {
  const agent = agentAt(id);
  const other = agentAt(otherId);
  const offset = offsetBetween(agent, other);
  const move = sub(motionOf(agent), motionOf(other));
  const time = timeOfImpact(agent, other, offset, move, widthOf(agent, other));
  return closestOnAxis(agent, other, add(offset, scaled(move, time === MISS ? 0.5 : time)));
}

/**
 * Finds the contacts of an agent that a push may reach, which may be asleep or go further than it has searched.
 * @rare */
export function widenContacts(id: u32): void {
  const agent = agentAt(id);
  const queued = bitsOf(agent, FINDINGS) & QUEUED;
  pushMargin = 2 * pushReach();
  const extents = extentsOf(agent, numberOf(agent, CLIMB), numberOf(agent, REACH) + pushMargin);
  findAround(id, centreInUnits(agent, splat(0)), extentsInUnits(extents), has(agent, DRIFTS));
  addFindings(agent, queued);
}

/** @inline */
function findAround(id: u32, centre: v128, extents: v128, drifts: bool): void {
  self = id;
  count = deepOnes = embedded = 0;
  const complete = search(id, centre, extents, drifts ? BODIES : BODIES | DRIFTERS, false, consider);
  // The contacts of a search that stopped early would depend on the order of entities.
  if (!complete) count = embedded = 0;
  const searched = pushMargin >= pushReach() ? SEARCHED : 0;
  if (count > 0 || !complete) setFindings(agentAt(id), count | searched | embedded | (deepOnes >= PILE ? IN_PILE : 0));
  if (drifts && !search(id, centre, extents, BODIES | DRIFTERS, false, isClearOf)) addFindings(agentAt(id), CROWDED);
}

function isClearOf(first: usize, end: usize): bool {
  const agent = agentAt(self);
  // A drifter's only contacts are with those outside its pile.
  const allowed = count > 0 ? MAX_KNOT : 1;
  for (let at = first; at < end; at += 4) {
    const other = agentAt(load<u32>(at));
    const gap = axisDistance(agent, other, offsetBetween(agent, other)) - widthOf(agent, other);
    if (blockEachOther(agent, other) && gap <= -NEARLY_CLEAR * numberOf(agent, RADIUS) && ++deepOnes > allowed)
      return false;
  }
  return true;
}

/** Keeps the candidates within reach. The usual candidate takes no branch, so that several are under way at once. */
function consider(first: usize, end: usize): bool {
  const agent = agentAt(self);
  if (has(agent, FIXED)) return true;
  const list = contactsOf(self);
  const up = upOf(agent);
  const motion = motionOf(agent);
  const reach = numberOf(agent, REACH) + pushMargin;
  const planeError = PLANE_ERROR * numberOf(agent, SKIN) * 2;
  // No more than either of the depths that `considerClosely` looks for.
  const shallow = smaller(EMBEDDING * numberOf(agent, SKIN), DEEP * numberOf(agent, RADIUS));
  let kept = count;
  for (let at = first; at < end; at += 4) {
    const id = load<u32>(at);
    const other = agentAt(id);
    const width = widthOf(agent, other);
    const gap = axisDistance(agent, other, offsetBetween(agent, other)) - width;
    const rise = abs(dot(normal, up));
    const both = reach + numberOf(other, REACH);
    // A climb adds no reach sideways. Without that test, the result would depend on how loose the grid's boxes are.
    const near =
      i32(gap <= both + rise * (numberOf(agent, CLIMB) + numberOf(other, CLIMB))) &
      i32((gap + width) * (gap + width) * (f32(1) - rise * rise) <= (both + width) * (both + width)) &
      i32(blockEachOther(agent, other));
    const move = sub(motion, motionOf(other));
    const passes = i32(dot(move, move) > planeError * width && -dot(normal, move) > gap);
    const special = (bitsOf(agent, TRAITS) | bitsOf(other, TRAITS)) & (DRIFTS | RIDES);
    if (
      near & i32((special | passes | i32(gap < -shallow) | i32(rise > TOP_OF_HEAD) | i32(kept === MAX_CONTACTS)) !== 0)
    ) {
      count = kept;
      if (!considerClosely(id, gap, passes !== 0)) return false;
      kept = count;
    } else if (kept < MAX_CONTACTS) {
      setContact(list, kept, normal, gap, id);
      kept += near;
    }
  }
  count = kept;
  return true;
}

/**
 * Keeps a candidate that may need another plane than `normal`, the one through the closest points. False in a pile.
 * @rare */
function considerClosely(id: u32, closest: f32, passes: bool): bool {
  const agent = agentAt(self);
  const other = agentAt(id);
  const width = widthOf(agent, other);
  if (sharePile(agent, other) || (isSupport(other, self) && !hasSunk(other, closest))) return true;
  if (closest < -DEEP * width && !has(agent, DRIFTS) && ++deepOnes === PILE && !isCarried(agent)) return false;
  if (closest < -EMBEDDING * numberOf(agent, SKIN)) embedded = EMBEDDED;
  let gap = closest;
  let direction = dot(normal, normal) === 0 ? scatter(self, id) : normal;
  if (passes && gap > 0 && !isSupport(agent, id)) {
    const offset = offsetBetween(agent, other);
    timeOfImpact(agent, other, offset, sub(pathOf(agent), pathOf(other)), width);
    direction = normal;
    gap = larger(distanceAlong(agent, other, offset, direction) - width, 0);
  }
  keep(offHead(agent, other, direction), gap, id);
  return true;
}

/** Whether a rider is still deep in its support, at a gap of `closest`, after this tick's carry has lifted it. */
function hasSunk(rider: usize, closest: f32): bool {
  return closest + larger(dot(vectorOf(rider, TRUSTED), upOf(rider)), 0) <= -SUNK * numberOf(rider, SKIN);
}

/** Whether a base has moved a walker, which then needs its contacts to be held back by, even in a pile. */
function isCarried(agent: usize): bool {
  const trusted = vectorOf(agent, TRUSTED);
  return has(agent, GROUNDED) && dot(trusted, trusted) > 0;
}

/** Whether two agents ignore each other, as the members of a pile do its drifters. @rare */
export function sharePile(agent: usize, other: usize): bool {
  return (has(agent, DRIFTS) || has(other, DRIFTS)) && has(agent, PILE_MATE) && has(other, PILE_MATE);
}

/** @inline */
export function isSupport(agent: usize, other: u32): bool {
  return has(agent, RIDES) && u32(bitsOf(agent, SUPPORT)) === other;
}

/** Whether an agent follows its support's head, and so has no conflict with it. A press overrides that. @inline */
export function goesAlongWith(agent: usize, other: u32): bool {
  return isSupport(agent, other) && !has(agent, FORCED);
}

/** @inline */
export function motionOf(agent: usize): v128 {
  return add(vectorOf(agent, TRUSTED), vectorOf(agent, WISH));
}

/** An agent's motion, with its wish turned along its wall. */
function pathOf(agent: usize): v128 {
  if (!has(agent, WALLED)) return motionOf(agent);
  const wall = vectorOf(agent, WALL);
  return sub(motionOf(agent), scaled(wall, smaller(dot(vectorOf(agent, WISH), wall), 0)));
}

/** @inline */
function keep(direction: v128, gap: f32, other: u32): void {
  if (count < MAX_CONTACTS) setContact(contactsOf(self), count++, direction, gap, other);
  else replaceLeastUrgent(direction, gap, other);
}

/** @rare */
function replaceLeastUrgent(direction: v128, gap: f32, other: u32): void {
  const list = contactsOf(self);
  let loosest = -1;
  let slack = slackOf(direction, gap, other);
  for (let i = 0; i < MAX_CONTACTS; i++) {
    const own = slackOf(normalAt(list, i), gapAt(list, i), otherAt(list, i));
    if (own <= slack) continue;
    slack = own;
    loosest = i;
  }
  if (loosest >= 0) setContact(list, loosest, direction, gap, other);
}

/** The least gap that the two proposed moves could leave. A move away counts for nothing, since it may be blocked. */
function slackOf(direction: v128, gap: f32, other: u32): f32 {
  const mine = larger(-dot(direction, motionOf(agentAt(self))), 0);
  const theirs = larger(dot(direction, motionOf(agentAt(other))), 0);
  return gap - (mine + theirs);
}

/** A direction that parts two agents whose axes coincide. Their ids decide, since each gives another heading. @rare */
function scatter(id: u32, other: u32): v128 {
  const up = upOf(agentAt(min(id, other)));
  const across = sideOf(up);
  const ahead = rotated(sub(f32x4.mul(across, rotated(up)), f32x4.mul(rotated(across), up)));
  const mine = f64(id) * GOLDEN_ANGLE;
  const theirs = f64(other) * GOLDEN_ANGLE;
  const heading = add(
    scaled(across, f32(Math.cos(mine) - Math.cos(theirs))),
    scaled(ahead, f32(Math.sin(mine) - Math.sin(theirs))),
  );
  return unit(heading);
}

/** Some unit vector that is square to `up`. */
function sideOf(up: v128): v128 {
  const axis = abs(xOf(up)) < 0.9 ? vector(1, 0, 0) : vector(0, 0, 1);
  return unit(sub(axis, scaled(up, dot(axis, up))));
}

/** Tilts a normal that is nearly vertical, unless the upper agent stands on others. @inline */
function offHead(agent: usize, other: usize, direction: v128): v128 {
  const rise = dot(direction, upOf(agent));
  if (abs(rise) <= TOP_OF_HEAD || has(rise > 0 ? agent : other, STANDS_ON_AGENTS)) return direction;
  return tilted(agent, direction, copysign<f32>(1, rise));
}

/** @rare */
function tilted(agent: usize, direction: v128, sign: f32): v128 {
  const aside = horizontal(agent, direction);
  const way = dot(aside, aside) > COINCIDENT * COINCIDENT ? unit(aside) : scaled(sideOf(upOf(agent)), sign);
  return unit(add(scaled(upOf(agent), sign), scaled(way, MIN_TILT)));
}

/** Whether an agent's drive runs into a neighbour's trusted motion. A pusher's wish that does so is added to its drive. */
function startDrive(id: u32): bool {
  const agent = agentAt(id);
  if (has(agent, TRAPPED) && startEscape(id)) return true;
  if (has(agent, PUSHES) && runsIntoAny(id, motionOf(agent), true)) {
    setVector(agent, DRIVE, motionOf(agent));
    setNumber(agent, PUSHING_MASS, pushingMassOf(agent));
    return true;
  }
  // Even a pusher whose wish leads away cannot count on that wish.
  if (!runsIntoAny(id, vectorOf(agent, TRUSTED), false)) return false;
  if (has(agent, FORCED)) setNumber(agent, PUSHING_MASS, f32(IRRESISTIBLE));
  return true;
}

/** Whether a motion runs into a neighbour's trusted one. If it `mayWait`, those whom the agent waits for do not count. @inline */
function runsIntoAny(id: u32, motion: v128, mayWait: bool): bool {
  if (dot(motion, motion) === 0) return false;
  const agent = agentAt(id);
  const list = contactsOf(id);
  const tolerated = CONFLICT * numberOf(agent, SKIN);
  for (let i = 0, contacts = contactCountOf(agent); i < contacts; i++) {
    const other = agentAt(otherAt(list, i));
    const closing = dot(normalAt(list, i), sub(vectorOf(other, TRUSTED), motion));
    if (closing - larger(gapAt(list, i), 0) <= tolerated || goesAlongWith(agent, otherAt(list, i))) continue;
    if (!mayWait || !waitsFor(agent, other)) return true;
  }
  return false;
}

/** Makes a trapped agent push away from those that it is embedded in, as hard as a drifter. False if there are none. @rare */
function startEscape(id: u32): bool {
  const agent = agentAt(id);
  const list = contactsOf(id);
  let away = splat(0);
  for (let i = 0, contacts = contactCountOf(agent); i < contacts; i++)
    if (gapAt(list, i) < -EMBEDDING * numberOf(agent, SKIN)) away = add(away, quantised(normalAt(list, i)));
  away = horizontal(agent, away);
  if (dot(away, away) === 0 || has(agent, FORCED | DRIFTS | FAST)) return false;
  setVector(agent, DRIVE, add(vectorOf(agent, TRUSTED), scaled(unit(away), ESCAPE * numberOf(agent, RADIUS))));
  setNumber(agent, PUSHING_MASS, PILE_MASS);
  return true;
}

function pushingMassOf(agent: usize): f32 {
  if (has(agent, FORCED)) return f32(IRRESISTIBLE);
  return has(agent, DRIFTS) ? larger(numberOf(agent, MASS), PILE_MASS) : numberOf(agent, MASS);
}

/** Whether a pusher holds back: pushing would only keep a pile shut, or wedge a stalled equal in a doorway. */
function waitsFor(pusher: usize, other: usize): bool {
  if (has(pusher, FORCED | DRIFTS)) return false;
  if (has(other, DRIFTS | IN_TRUCE) && !has(pusher, CHARGES)) return true;
  const equal = has(other, PUSHES) && numberOf(other, MASS) >= numberOf(pusher, MASS);
  return equal && has(other, STALLED) && has(pusher, STALLED);
}
