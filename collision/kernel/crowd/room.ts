// Divides the gap that the drives leave between each pair. Each agent works out its own side, and the two sides add up,
// so nobody counts on a walker's getting out of the way and walkers never overlap.
//
// Of two who are stalled on their way to the same place, the one in front has precedence, and may squeeze the other
// back. Without that they would jam in doorways.
import {
  AVOIDS,
  BALLISTIC,
  CAPPED,
  DRIVE,
  EMBEDDED,
  FIXED,
  FORCED,
  FROZEN,
  GROUNDED,
  HEADING,
  MASS,
  MAX_CONTACTS,
  MOVE,
  PACE,
  PRESSED,
  PUSHED,
  PUSHES,
  QUEUES,
  RADIUS,
  RIDES,
  SEPARATION_RADII,
  SEPARATION_SPEED,
  SHOVE,
  SIDES_ONLY,
  SKIN,
  STALLED,
  TRAITS,
  TRAPPED,
  TRUSTED,
  UNDER_CAP,
  WALL,
  WALLED,
  WISH,
  YIELDS,
} from '../../agent-layout';
import { endPrefetch, touch } from '../prefetch';
import { CROWD_WORK, scratch } from '../scratch';
import { add, dot, larger, scaled, smaller, splat, sub, vector } from '../simd';
import {
  addFindings,
  agentAt,
  bitsOf,
  contactCountOf,
  contactsOf,
  found,
  gapAt,
  has,
  horizontal,
  normalAt,
  numberOf,
  otherAt,
  quantised,
  setLimit,
  setVector,
  touchAgent,
  upOf,
  vectorOf,
} from './agent';
import { DEEP, isSupport } from './contacts';
import { members } from './memory';

/** How far, in the smaller radius, an agent may press into the gap that two keep. Pressure spreads through this. */
const GIVE: f32 = 0.06;
/** The share of an overlap that is undone in a tick. Undoing all at once would overshoot between several neighbours. */
const RELAXATION: f32 = 0.5;
/** In skins. A smaller overlap is left alone, as it is with the level. */
const TOLERATED: f32 = 0.1;
/** In two radii. Sliding off a head along a tilted plane cuts this far into the head, which is tolerated too. */
const HEAD_DENT: f32 = 0.01;
/** The cosine of the tilt up to which a walker leaves a head upwards. */
const UNDERFOOT: f32 = 0.7;
/** The same for a walker whom others hold up, and who may have no way aside. */
const WEDGED: f32 = 0.2;
/** In skins. A walker that is less deep in a head is not lifted, so that it can come to rest. */
const UNLIFTED: f32 = 2;
/** Metres. Added to each agent's claim on a gap, so that an idle pair gets half each. */
const MIN_CLAIM: f32 = 2e-5;
/** A lead, in the sum of two unit headings, that is no more than rounding. */
const TIE: f32 = 1e-4;
/** The cosine of the angle within which two headings are opposite. */
const HEAD_ON: f32 = 0.3;
/** The cosine of the angle within which two walls are a corridor's, or one wall, and not a funnel's. */
const PARALLEL_WALLS: f32 = 0.9;
/** The sine of the tilt up to which a contact is on the capsule's side. */
const SIDE: f32 = 1e-4;
/** Metres. A move that goes no further than this beyond its room is rounding. */
const THROUGH: f32 = 2e-7;
/** A slide that a third plane cuts to less than this share never reaches the two that shaped it. */
const CUT_SHORT: f32 = 0.9;
/** The cosine of the angle within which an agent has a wall at its back. */
const BACKED: f32 = 0.7;
/** How many times longer a retreat may become by following a wall. */
const MAX_DETOUR: f32 = 4;

// For each contact: how far the agent may go towards the other by its own move, and by being shoved.
const ROOMS = CROWD_WORK;
const SHOVED_ROOMS = ROOMS + MAX_CONTACTS * 4;

/** The contacts that the last `slide` ran into: a byte for each in turn, of one more than its index. */
let blockers: i32 = 0;
/** A bit for each contact that the agent is backing out of. */
let retreats: i32 = 0;
/** Whether a walker is backing out of a contact that is under its foot. */
let sinksIntoHead: bool = false;

/** Prefetches what `shareRoom` reads for a range of `members`: those that have contacts, and each one's first neighbour. */
export function prefetchRooms(begin: i32, end: i32): void {
  const list = scratch + CROWD_WORK;
  let last = list;
  for (let place = begin; place < end; place++) {
    const id = load<u32>(members + place * 4);
    store<u32>(last, id);
    last += usize(contactCountOf(agentAt(id)) !== 0) << 2;
  }
  let touched = 0;
  for (let at = list; at < last; at += 4) {
    const id = load<u32>(at);
    touched |= touchAgent(agentAt(id)) | touch(contactsOf(id)) | touchAgent(agentAt(otherAt(contactsOf(id), 0)));
  }
  endPrefetch(touched);
}

/** Sets an agent's limits, its `SHOVE` and its `MOVE`. Returns the `blockers` that have shortened the move. */
export function shareRoom(id: u32, seconds: f32): i32 {
  const agent = agentAt(id);
  const list = contactsOf(id);
  const count = contactCountOf(agent);
  const drive = vectorOf(agent, DRIVE);
  const retreat = divideGaps(id);
  let separation = retreats && !has(agent, FROZEN) ? separationOf(id, retreat, seconds) : splat(0);
  if (has(agent, RIDES) || sinksIntoHead) separation = add(separation, liftOffHeads(id));
  const placed = add(drive, separation);
  const stoppers = found(agent, EMBEDDED) ? findCaps(id) : 0;
  for (let i = 0; i < count; i++) {
    const normal = normalAt(list, i);
    // An agent may not take back in this tick the room that it has given up, or it would tremble.
    const room = retreats & (1 << i) ? f32(0) : larger(roomAt(ROOMS, i) + dot(normal, separation), 0);
    setRoom(ROOMS, i, room);
    setLimit(list, i, dot(normal, placed) - room);
  }
  for (let left = stoppers; left; left &= left - 1) setLimit(list, ctz(left), larger(gapAt(list, ctz(left)), 0));

  const pushed =
    has(agent, BALLISTIC) && !has(agent, FORCED) ? pushOfBallistic(agent) : sub(drive, vectorOf(agent, TRUSTED));
  const wish = vectorOf(agent, MOVE);
  // A wish cannot stand in for a push if the agent is to halt, or if it goes into the collider that forces the agent.
  const unsure = has(agent, FORCED) || (has(agent, WALLED) && found(agent, YIELDS));
  const along = unsure ? f32(0) : dot(pushed, wish);
  const granted = scaled(wish, along > 0 ? smaller(along / dot(wish, wish), 1) : 0);
  setVector(agent, SHOVE, add(sub(pushed, granted), separation));
  setVector(agent, MOVE, add(granted, slide(list, count, ROOMS, sub(wish, granted))));
  addFindings(agent, retreats !== 0 || dot(pushed, pushed) > 0 ? PRESSED : 0);
  return blockers;
}

/** A bit for each contact with an agent that overlaps from above and cannot rise. No solver holds a lift back from one. @rare */
function findCaps(id: u32): i32 {
  const agent = agentAt(id);
  const list = contactsOf(id);
  let bits = 0;
  for (let i = 0, count = contactCountOf(agent); i < count; i++) {
    const above = gapAt(list, i) < 0 && dot(normalAt(list, i), upOf(agent)) < -SIDE;
    bits |= i32(above && has(agentAt(otherAt(list, i)), FIXED | CAPPED)) << i;
  }
  if (bits) addFindings(agent, UNDER_CAP);
  return bits;
}

/** What pushes add to a trusted move that is yet to be made. Its limits hold that move back, as obstacles do any sweep. */
function pushOfBallistic(agent: usize): v128 {
  const trusted = vectorOf(agent, TRUSTED);
  const change = sub(vectorOf(agent, DRIVE), trusted);
  if (!found(agent, PUSHED)) return has(agent, PUSHES) ? horizontal(agent, change) : splat(0);
  const against = -dot(change, trusted);
  return against > 0 ? add(change, scaled(trusted, smaller(against / dot(trusted, trusted), 1))) : change;
}

/** Fills both lists of rooms, and returns the sum of the steps by which the agent should leave those that it overlaps. @inline */
function divideGaps(id: u32): v128 {
  const agent = agentAt(id);
  const list = contactsOf(id);
  const drive = vectorOf(agent, DRIVE);
  const heading = vectorOf(agent, HEADING);
  const wish = vectorOf(agent, WISH);
  const up = upOf(agent);
  let retreat = splat(0);
  let backing = 0;
  let yields = 0;
  let steepest: f32 = 0;
  let highestRetreat: f32 = 0;
  for (let i = 0, count = contactCountOf(agent); i < count; i++) {
    const other = agentAt(otherAt(list, i));
    const normal = normalAt(list, i);
    const traits = bitsOf(agent, TRAITS) & bitsOf(other, TRAITS);
    const rides = isSupport(agent, otherAt(list, i));
    const left = rides ? larger(gapAt(list, i), 0) : gapAt(list, i) + dot(normal, sub(drive, vectorOf(other, DRIVE)));
    const radii = numberOf(agent, RADIUS) + numberOf(other, RADIUS);
    const give = GIVE * smaller(numberOf(agent, RADIUS), numberOf(other, RADIUS));
    const mine = -dot(normal, heading);
    const theirs = dot(normal, vectorOf(other, HEADING));
    const rise = dot(normal, up);
    const tilt = abs(rise);
    steepest = larger(steepest, tilt);
    // Neither of two goes first if one is on the other's head.
    const jammed = i32((traits & STALLED) !== 0) & i32(abs(left) < 2 * give) & i32(!rides) & i32(tilt < UNDERFOOT);
    let precedence = jammed * (i32(theirs > mine) - i32(theirs < mine));
    if (jammed & (i32((traits & AVOIDS) !== 0) | i32(abs(theirs - mine) <= TIE)))
      precedence = closePrecedence(agent, other, theirs - mine);
    const walled = i32(precedence < 0) & i32(((bitsOf(agent, TRAITS) | bitsOf(other, TRAITS)) & WALLED) !== 0);
    // One who is met head-on has to be free to step aside.
    const atWall = walled && !isHeadOn(agent, other);
    const gap = atWall ? left - smaller(claimAtWall(other, normal), give) : left;

    const myWish = larger(-dot(normal, wish), 0);
    const theirWish = larger(dot(normal, vectorOf(other, WISH)), 0);
    // Off the ground, a claim for input would put a plane far from the capsule, for a faller to land on.
    const queues = f32((traits & QUEUES) !== 0);
    const myIntent = queues * mine * numberOf(agent, PACE);
    const theirIntent = queues * theirs * numberOf(other, PACE);
    const room = rides ? gap : shareOf(larger(gap, 0), myWish, theirWish, myIntent, theirIntent);
    const slack = larger(give + smaller(gap, 0), 0) / 2;
    setRoom(ROOMS, i, room + slack * f32(precedence > 0));
    // Agents that are deep in one another have to be able to pass, or a knot of them could never open.
    setRoom(SHOVED_ROOMS, i, gap < -DEEP * radii ? Infinity : room + slack);

    const tolerated = larger(TOLERATED * numberOf(agent, SKIN), HEAD_DENT * radii * tilt);
    const backs = i32(gap < -tolerated) & i32(precedence <= 0);
    const share = RELAXATION * larger(f32(precedence < 0), yieldOf(agent, other, normal));
    retreat = add(retreat, quantised(scaled(normal, -gap * share * f32(backs))));
    backing |= backs << i;
    highestRetreat = larger(highestRetreat, rise * f32(backs));
    yields |= backs & i32(atWall);
  }
  retreats = backing;
  sinksIntoHead = isUnderfoot(agent, highestRetreat) && has(agent, GROUNDED);
  addFindings(agent, (yields * YIELDS) | (steepest < SIDE ? SIDES_ONLY : 0));
  return retreat;
}

/** Whether a walker leaves a contact upwards, by how far the contact's normal rises. @inline */
function isUnderfoot(agent: usize, rise: f32): bool {
  return rise >= select<f32>(UNDERFOOT, WEDGED, has(agent, QUEUES));
}

/** The rise that keeps a walker out of the heads under it. A base may lower it on to one, and a support may jump. @rare */
function liftOffHeads(id: u32): v128 {
  const agent = agentAt(id);
  const list = contactsOf(id);
  const count = contactCountOf(agent);
  let lift: f32 = 0;
  for (let i = 0; i < count; i++) {
    const other = agentAt(otherAt(list, i));
    const rides = isSupport(agent, otherAt(list, i));
    const rise = dot(normalAt(list, i), upOf(agent));
    // The next one up in a stack is lifted in its turn, but only once this one has risen into it.
    if (isUnderfoot(other, -rise) && !has(other, FIXED | FORCED)) setRoom(SHOVED_ROOMS, i, Infinity);
    if (!rides && !isUnderfoot(agent, rise)) continue;
    const theirs = rides
      ? add(vectorOf(other, DRIVE), horizontal(agent, vectorOf(other, WISH)))
      : vectorOf(other, DRIVE);
    const depth = dot(normalAt(list, i), sub(theirs, vectorOf(agent, DRIVE))) - gapAt(list, i);
    if (depth <= UNLIFTED * numberOf(agent, SKIN)) continue;
    retreats |= 1 << i;
    lift = larger(lift, depth);
  }
  return slide(list, count, SHOVED_ROOMS, scaled(upOf(agent), lift));
}

/**
 * Each gets what it proposes if both fit. Whoever is heading for the other gets more, so that a follower keeps close.
 * What neither claims is halved, or one who is deflected would be stopped by a neighbour that is far away.
 * @inline */
function shareOf(free: f32, myWish: f32, theirWish: f32, myIntent: f32, theirIntent: f32): f32 {
  const myClaim = larger(myIntent, myWish) + MIN_CLAIM;
  const theirClaim = larger(theirIntent, theirWish) + MIN_CLAIM;
  const fits = f32(myWish + theirWish <= free);
  const claimed = smaller(free, myClaim + theirClaim);
  const shared = ((claimed - (myWish + theirWish) * fits) * myClaim) / (myClaim + theirClaim);
  return myWish * fits + shared + (free - claimed) / 2;
}

/** The gap that is kept clear for the agent with precedence, which needs it to gather speed round a doorpost. @rare */
function claimAtWall(leader: usize, normal: v128): f32 {
  const intent = scaled(vectorOf(leader, HEADING), numberOf(leader, PACE));
  const wall = has(leader, WALLED) ? vectorOf(leader, WALL) : splat(0);
  return larger(dot(normal, sub(intent, scaled(wall, smaller(dot(intent, wall), 0)))), 0);
}

/** Whether two go opposite ways. Two on the sides of a funnel may face each other, but their walls lead to one opening. @rare */
function isHeadOn(agent: usize, other: usize): bool {
  if (dot(vectorOf(agent, HEADING), vectorOf(other, HEADING)) > -HEAD_ON) return false;
  if (!has(agent, WALLED) || !has(other, WALLED)) return true;
  const mine = headingAlongWall(agent);
  const theirs = headingAlongWall(other);
  return dot(mine, theirs) <= -PARALLEL_WALLS * sqrt(dot(mine, mine) * dot(theirs, theirs));
}

/** @inline */
function headingAlongWall(agent: usize): v128 {
  const heading = vectorOf(agent, HEADING);
  const wall = vectorOf(agent, WALL);
  return sub(heading, scaled(wall, dot(heading, wall)));
}

/** The agent's share of undoing an overlap. @inline */
function yieldOf(agent: usize, other: usize, normal: v128): f32 {
  if (
    has(other, FIXED | FROZEN | WALLED) &&
    (has(other, FIXED | FROZEN) || dot(vectorOf(other, WALL), normal) > BACKED)
  )
    return 1;
  return numberOf(other, MASS) / (numberOf(agent, MASS) + numberOf(other, MASS));
}

/** 1 if the agent has precedence, -1 if the other has, or 0, where the agent's `lead` may not decide that. @rare */
function closePrecedence(agent: usize, other: usize, lead: f32): i32 {
  const mine = vectorOf(agent, HEADING);
  const theirs = vectorOf(other, HEADING);
  // Of two avoiders that are locked head to head, the one heading more this way goes first. Any direction would do.
  const crossing = has(agent, AVOIDS) && has(other, AVOIDS) && dot(mine, theirs) < 0;
  const ahead = crossing ? dot(sub(mine, theirs), vector(0.8, 0.3, 0.5)) : lead;
  if (abs(ahead) > TIE) return ahead > 0 ? 1 : -1;
  // Two who are abreast would wait for each other for ever. Two who are head to head have no common way to go.
  return dot(mine, theirs) < TIE - 1 ? 0 : agent < other ? 1 : -1;
}

/** @inline */
function separationOf(id: u32, retreat: v128, seconds: f32): v128 {
  const agent = agentAt(id);
  const level = has(agent, GROUNDED) ? horizontal(agent, retreat) : retreat;
  const step = has(agent, WALLED) ? alongWall(level, vectorOf(agent, WALL)) : level;
  if (has(agent, TRAPPED) && has(agent, WALLED)) clearWayAlongWall(id, step);
  const longest = smaller(f32(SEPARATION_SPEED) * seconds, f32(SEPARATION_RADII) * numberOf(agent, RADIUS));
  const length = sqrt(dot(step, step));
  return slide(
    contactsOf(id),
    contactCountOf(agent),
    SHOVED_ROOMS,
    length > longest ? scaled(step, longest / length) : step,
  );
}

/**
 * Lets a trapped agent take a step along its wall. The agent's own move would undo that step.
 * So would the plane of an immovable neighbour, if the way out leads through the narrowest place between that and the wall.
 * @rare */
function clearWayAlongWall(id: u32, step: v128): void {
  const agent = agentAt(id);
  const list = contactsOf(id);
  if (dot(step, vectorOf(agent, MOVE)) < 0) addFindings(agent, YIELDS);
  for (let left = retreats; left; left &= left - 1)
    if (has(agentAt(otherAt(list, ctz(left))), FIXED)) setRoom(SHOVED_ROOMS, ctz(left), Infinity);
}

/** The step along a wall that gets as far in the direction of a retreat as the retreat itself would. @rare */
function alongWall(retreat: v128, wall: v128): v128 {
  const into = dot(retreat, wall);
  if (into >= 0) return retreat;
  const step = sub(retreat, scaled(wall, into));
  return scaled(step, smaller(dot(retreat, retreat) / larger(dot(step, step), THROUGH * THROUGH), MAX_DETOUR));
}

/** Slides a displacement along the plane that it goes furthest through, as far as the other planes allow. */
function slide(list: usize, count: i32, rooms: i32, move: v128): v128 {
  let first = -1;
  let deepest = THROUGH;
  for (let i = 0; i < count; i++) {
    const depth = -dot(normalAt(list, i), move) - roomAt(rooms, i);
    first = select<i32>(i, first, depth > deepest);
    deepest = larger(deepest, depth);
  }
  blockers = 0;
  if (first < 0) return move;

  const normal = normalAt(list, first);
  const foot = scaled(normal, -roomAt(rooms, first));
  const along = sub(move, scaled(normal, dot(normal, move)));
  let second = first;
  let share: f32 = 1;
  for (let i = 0; i < count; i++) {
    const closing = -dot(normalAt(list, i), along);
    const free =
      larger(roomAt(rooms, i) + dot(normalAt(list, i), foot), 0) / larger(closing, THROUGH) + f32(closing <= THROUGH);
    second = select<i32>(i, second, free < share);
    share = smaller(share, free);
  }

  // The foot itself may be beyond another plane.
  const slid = add(foot, scaled(along, share));
  let scale: f32 = 1;
  let third = first;
  for (let i = 0; i < count; i++) {
    const free = (roomAt(rooms, i) + THROUGH) / larger(-dot(normalAt(list, i), slid), THROUGH / 2);
    third = select<i32>(i, third, free < scale);
    scale = smaller(scale, free);
  }
  blockers = scale < CUT_SHORT ? third + 1 : (first + 1) | (second === first ? 0 : (second + 1) << 8);
  return scaled(slid, scale);
}

/** @inline */
function roomAt(rooms: i32, index: i32): f32 {
  return load<f32>(scratch + rooms + index * 4);
}

/** @inline */
function setRoom(rooms: i32, index: i32, room: f32): void {
  store<f32>(scratch + rooms + index * 4, room);
}
