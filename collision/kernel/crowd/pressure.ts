// The pressure solver: makes the agents' drives agree, so that each can count on the others'.
// First, pushes are passed on from one agent to the next. Then whoever still runs into another is held back.
// Each Jacobi pass reads only the previous drives, so order cannot matter, and visits only the agents next to a change.
import {
  CHARGES,
  DRIVE,
  FAST,
  FINDINGS,
  FIXED,
  FORCED,
  FROZEN,
  GROUNDED,
  MASS,
  MOVE,
  PUSHED,
  PUSHED_BY_PILE,
  PUSHING_MASS,
  QUEUED,
  QUEUES,
  RADIUS,
  REACH,
  SEARCHED,
  SHOVE,
  SKIN,
  TRUSTED,
  WALL,
  WALLED,
} from '../../agent-layout';
import { CROWD_WORK, scratch } from '../scratch';
import { add, dot, larger, scaled, smaller, splat, sub, xOf } from '../simd';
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
  setFindings,
  setNumber,
  setVector,
  vectorOf,
} from './agent';
import { CONFLICT, goesAlongWith, motionOf, PILE_MASS, widenContacts } from './contacts';
import { entryAt, entryCount, idOfEntry } from './grid';
import { conflicts, nextQueue, queue } from './memory';

/** A push goes one agent further in each pass. */
const PUSH_PASSES = 24;
/** Passes of holding back: enough for a jam this many agents deep. Any small overlap that is left separates later. */
const HOLD_PASSES = 64;
/** After this many passes of holding back, a push that is still in conflict is halved in each, so that jams end. */
const PATIENT_PASSES = 4;
/** After this many halvings nothing is left of a push. */
const HALVINGS = 6;
/** Kilograms behind a push that a charge has started, so that it goes through a packed horde within a tick. */
const SHOCK_MASS: f32 = 1e8;
/** `PATIENT_PASSES` for a charge, whose push has further to go. */
const SHOCK_PATIENT_PASSES = 24;
/** `PATIENT_PASSES` for a pile's push. A jam of mixed sizes is slow to agree, and would halve the push away before that. */
const PILE_PATIENT_PASSES = 48;
/** In the smaller radius: how far a charge may press two agents into each other. */
const SHOCK_DENT: f32 = 0.08;
/** In its radius. An agent that overlaps another by more no longer counts on the other's being pushed away. */
const SUSPECT: f32 = 0.2;
/** Metres. A smaller change to a drive is none. */
const SETTLED: f32 = 4e-6;

/** The field that holds the next drive's pushing mass. `MOVE` is free until `shareRoom`. */
const NEXT_PUSHING_MASS = MOVE;

let queuedEnd: usize = 0;
/** Whether `relax` found a conflict. */
let conflicted: bool = false;
/** Whether `relax` left a push in a conflict that the agent has a share in. */
let stillPushes: bool = false;
let holdsStraight: bool = false;

/** Solves the pressure of the whole crowd, on one thread. False if no drives were in conflict. */
export function solvePressure(): bool {
  queuedEnd = nextQueue;
  for (let index = 0, count = entryCount(); index < count; index += 16) {
    let marks = i8x16.bitmask(i8x16.ne(v128.load(conflicts + index), splat(0)));
    for (; marks && index + ctz(marks) < count; marks &= marks - 1)
      enqueueAround(idOfEntry(entryAt(index + ctz(marks))));
  }
  if (queuedEnd === nextQueue) return false;
  pushAndHoldBack();
  return true;
}

export function pushAndHoldBack(): void {
  for (let pass = 0; pass < PUSH_PASSES && queuedEnd > nextQueue; pass++) runPass(pass);
  holdBack(false);
}

/** Has the next passes make the neighbours agree with a drive that was changed from outside. */
export function noteNewDrive(id: u32): void {
  enqueueAround(id);
}

/** A drive that is held back `straight` is only shortened, and so stays as clear of the level as it was. */
export function holdBack(straight: bool): void {
  holdsStraight = straight;
  for (let pass = PUSH_PASSES; pass < PUSH_PASSES + HOLD_PASSES && queuedEnd > nextQueue; pass++) runPass(pass);
}

function runPass(pass: i32): void {
  const end = queue + (queuedEnd - nextQueue);
  memory.copy(queue, nextQueue, end - queue);
  queuedEnd = nextQueue;
  for (let at = queue; at < end; at += 4) {
    const agent = agentAt(load<u32>(at));
    if (!found(agent, SEARCHED)) widenContacts(load<u32>(at));
    setFindings(agent, bitsOf(agent, FINDINGS) & ~QUEUED);
  }
  for (let at = queue; at < end; at += 4) {
    const id = load<u32>(at);
    relax(id, pass);
    // An agent that cannot give way changes nothing, but has to be in the queue when the holding back begins.
    // A push that two contacts hold in balance changes nothing either, and has to stay until it is spent.
    if (pass < PUSH_PASSES ? conflicted : stillPushes) enqueue(id);
  }
  let changedEnd = queue;
  for (let at = queue; at < end; at += 4) {
    store<u32>(changedEnd, load<u32>(at));
    changedEnd += usize(commit(agentAt(load<u32>(at)))) << 2;
  }
  for (let at = queue; at < changedEnd; at += 4) enqueueConflicts(load<u32>(at));
}

/** Makes an agent's next drive its drive. False if the two are the same. @inline */
function commit(agent: usize): bool {
  const change = sub(vectorOf(agent, SHOVE), vectorOf(agent, DRIVE));
  const mass = numberOf(agent, NEXT_PUSHING_MASS);
  if (dot(change, change) < SETTLED * SETTLED && mass === numberOf(agent, PUSHING_MASS)) return false;
  setVector(agent, DRIVE, vectorOf(agent, SHOVE));
  setNumber(agent, PUSHING_MASS, mass);
  return true;
}

/** Enqueues an agent whose drive has changed, and each neighbour, where the two still run into one another. */
function enqueueConflicts(id: u32): void {
  const agent = agentAt(id);
  const list = contactsOf(id);
  for (let i = 0, count = contactCountOf(agent); i < count; i++) {
    const other = agentAt(otherAt(list, i));
    const gap = larger(gapAt(list, i), 0);
    const left = gap + dot(normalAt(list, i), sub(vectorOf(agent, DRIVE), vectorOf(other, DRIVE)));
    const reach = numberOf(agent, REACH) + numberOf(other, REACH);
    if (-left > CONFLICT * smaller(numberOf(agent, SKIN), numberOf(other, SKIN))) {
      enqueue(id);
      enqueue(otherAt(list, i));
    } else if (i32(left < reach) & i32(gap > reach) & i32(!found(other, SEARCHED))) {
      // The other could now meet an agent that it has not looked for.
      widenContacts(otherAt(list, i));
    }
  }
}

function enqueueAround(id: u32): void {
  enqueue(id);
  for (let i = 0, count = contactCountOf(agentAt(id)); i < count; i++) enqueue(otherAt(contactsOf(id), i));
}

/** @inline */
function enqueue(id: u32): void {
  const agent = agentAt(id);
  if (found(agent, QUEUED) || has(agent, FIXED)) return;
  addFindings(agent, QUEUED);
  store<u32>(queuedEnd, id);
  queuedEnd += 4;
}

/** Works out an agent's next drive, by taking its share of each contact's excess approach. */
function relax(id: u32, pass: i32): void {
  const pushing = pass < PUSH_PASSES;
  const agent = agentAt(id);
  const list = contactsOf(id);
  const normals = scratch + CROWD_WORK;
  let drive = vectorOf(agent, DRIVE);
  let mass = numberOf(agent, PUSHING_MASS);
  let sum = splat(0);
  let end = normals;
  conflicted = false;
  for (let i = 0, count = contactCountOf(agent); i < count; i++) {
    const other = agentAt(otherAt(list, i));
    const normal = normalAt(list, i);
    const gap = gapAt(list, i);
    const coming =
      gap < -SUSPECT * numberOf(agent, RADIUS) ? distrusted(other, normal) : dot(normal, vectorOf(other, DRIVE));
    const excess = coming - dot(normal, drive) - larger(gap + dentOf(agent, other), 0);
    if (excess <= CONFLICT * numberOf(agent, SKIN) || goesAlongWith(agent, otherAt(list, i))) continue;
    conflicted = true;
    const frame = frameSpeed(agent, other, normal);
    const mine = larger(frame - dot(normal, drive), 0);
    const theirs = larger(dot(normal, vectorOf(other, DRIVE)) - frame, 0);
    const pushedBy = pushing ? theirs * yielding(agent, other, mine > 0) : f32(0);
    const passedOn = pushing ? mine * yielding(other, agent, theirs > 0) : f32(0);
    const share = (mine - passedOn + pushedBy) / (mine + theirs);
    if (!(share > 0)) continue;
    if (pushedBy > 0) {
      mass = larger(mass, has(other, CHARGES) ? SHOCK_MASS : numberOf(other, PUSHING_MASS));
      addFindings(agent, numberOf(other, PUSHING_MASS) === PILE_MASS ? PUSHED | PUSHED_BY_PILE : PUSHED);
    }
    // A distrusted carry may have been held back. Fleeing from that would take the agent into its other neighbours.
    const owed = smaller(excess, mine + theirs) * share;
    const step = pushing && has(agent, CHARGES) ? smaller(owed, maxRecoil(agent, other, normal)) : owed;
    sum = add(sum, quantised(scaled(normal, step)));
    v128.store(end, normal);
    end += 16;
  }
  if (end > normals) {
    const step = leastSquaresStep(keepsHeight(agent) ? horizontal(agent, sum) : sum, normals, end);
    if (isHurtling(agent)) drive = stoppedShort(drive, step);
    else drive = holdsStraight && !pushing ? heldStraight(agent, drive, step) : add(drive, step);
  }
  if (pushing && has(agent, FORCED)) drive = clearOfCollider(agent, drive);
  const patience = isShocked(agent) ? SHOCK_PATIENT_PASSES : mass === PILE_MASS ? PILE_PATIENT_PASSES : PATIENT_PASSES;
  // A push that is against the agent's carry eases the jam, and is left alone.
  const jams = mass > 0 && dot(sub(drive, vectorOf(agent, TRUSTED)), sum) < 0;
  const halves = pass >= PUSH_PASSES + patience && jams && !has(agent, FORCED);
  setVector(agent, SHOVE, confined(agent, drive, halves ? 0.5 : 1));
  // While a drive counts as a push, it is held back only to its base's motion, which on a jammed belt is not enough.
  const spent = pass >= PUSH_PASSES + patience + HALVINGS && end > normals;
  setNumber(agent, NEXT_PUSHING_MASS, spent ? 0 : mass);
  stillPushes = mass > 0 && end > normals;
}

/** Whether an agent's floor decides its height. A walker whom a press forces down between heads is held up by them. @inline */
function keepsHeight(agent: usize): bool {
  return has(agent, GROUNDED) && (has(agent, QUEUES) || !has(agent, FORCED));
}

/** @inline */
function isShocked(agent: usize): bool {
  return has(agent, CHARGES) || numberOf(agent, PUSHING_MASS) === SHOCK_MASS;
}

/**
 * How far a charge may press two agents together. A horde that is too deep to push aside makes room that way.
 * @inline */
function dentOf(agent: usize, other: usize): f32 {
  if (!isShocked(agent) && !isShocked(other)) return 0;
  return SHOCK_DENT * smaller(numberOf(agent, RADIUS), numberOf(other, RADIUS));
}

/** How far along a normal an agent comes, if no push takes it away. An overlap shows that such a push has failed before. @rare */
function distrusted(agent: usize, normal: v128): f32 {
  return larger(dot(normal, vectorOf(agent, DRIVE)), dot(normal, vectorOf(agent, TRUSTED)));
}

/** The motion along a normal that two agents have in common, such as a train's. Neither agent is its cause. @inline */
function frameSpeed(agent: usize, other: usize, normal: v128): f32 {
  const mine = dot(normal, baseOf(agent));
  const theirs = dot(normal, baseOf(other));
  return smaller(larger(smaller(mine, theirs), 0), larger(mine, theirs));
}

/** An agent's motion without any push. A carry that has been held back is what those behind have to match. @inline */
function baseOf(agent: usize): v128 {
  return vectorOf(agent, numberOf(agent, PUSHING_MASS) > 0 ? TRUSTED : DRIVE);
}

/**
 * The share of a pusher's approach by which an agent gives way.
 * An agent that pushes back resists with its whole pushing mass.
 * @inline */
function yielding(agent: usize, pusher: usize, pushesBack: bool): f32 {
  const force = numberOf(pusher, PUSHING_MASS);
  const resistance = larger(numberOf(agent, MASS), pushesBack ? numberOf(agent, PUSHING_MASS) : 0);
  return has(agent, FIXED | FROZEN) || isHurtling(agent) ? 0 : force / (force + resistance);
}

/**
 * How far a charging agent may be held back along a normal: to the speed that an inelastic collision with the other alone
 * would leave it. A packed horde would otherwise stop a knock-back dead.
 * @rare */
function maxRecoil(agent: usize, other: usize, normal: v128): f32 {
  if (has(other, CHARGES | FIXED | FROZEN | FORCED)) return Infinity;
  const share = numberOf(agent, MASS) / (numberOf(agent, MASS) + numberOf(other, MASS));
  return larger(dot(normal, sub(scaled(motionOf(agent), share), vectorOf(agent, DRIVE))), 0);
}

/** Shortens a push towards the trusted motion, and any other drive towards rest. A walker keeps its base's rise. @rare */
function heldStraight(agent: usize, drive: v128, step: v128): v128 {
  const trusted = vectorOf(agent, TRUSTED);
  const rise = keepsHeight(agent) ? sub(trusted, horizontal(agent, trusted)) : splat(0);
  // A push that does not run into the contact cannot clear it, however short.
  const kept = numberOf(agent, PUSHING_MASS) > 0 && dot(sub(drive, trusted), step) < 0 ? trusted : rise;
  return add(kept, stoppedShort(sub(drive, kept), step));
}

/** Whether an agent sweeps over more than its radius. A push would take it round what it ought to hit. @inline */
function isHurtling(agent: usize): bool {
  if (!has(agent, FAST)) return false;
  const trusted = vectorOf(agent, TRUSTED);
  return dot(trusted, trusted) > numberOf(agent, RADIUS) * numberOf(agent, RADIUS);
}

/** Shortens a drive by as much as a step would deflect it. Nobody can count on where a fast agent's sweep slides to. @rare */
function stoppedShort(drive: v128, step: v128): v128 {
  const against = -dot(drive, step);
  return against > 0 ? scaled(drive, larger(f32(1) - dot(step, step) / against, 0)) : add(drive, step);
}

/** Shortens a sum of corrections to the length that best meets them all, since several may ask for the same thing. */
function leastSquaresStep(sum: v128, normals: usize, end: usize): v128 {
  const squared = dot(sum, sum);
  if (squared === 0) return sum;
  let weight = splat(0);
  for (let at = normals; at < end; at += 16) {
    const along = dot(v128.load(at), sum);
    weight = add(weight, quantised(splat((along * along) / squared)));
  }
  return scaled(sum, 1 / larger(xOf(weight), 1));
}

/**
 * Keeps a push from taking an agent into its wall, or back into the collider that forces it.
 * Only holding back may do that, and so crush the agent, once the others have made all the way that they can.
 * @rare */
function clearOfCollider(agent: usize, drive: v128): v128 {
  const trusted = vectorOf(agent, TRUSTED);
  let own = sub(drive, trusted);
  if (has(agent, WALLED)) own = sub(own, scaled(vectorOf(agent, WALL), smaller(dot(own, vectorOf(agent, WALL)), 0)));
  const back = dot(own, trusted);
  return add(trusted, back < 0 ? sub(own, scaled(trusted, back / dot(trusted, trusted))) : own);
}

/** Scales the pushed part of a drive, and keeps it out of the agent's wall. A carry away from that wall may be undone. @inline */
function confined(agent: usize, drive: v128, scale: f32): v128 {
  const trusted = vectorOf(agent, TRUSTED);
  if (scale === 1 && !has(agent, WALLED)) return drive;
  const own = scaled(sub(drive, trusted), scale);
  const wall = has(agent, WALLED) && !has(agent, FORCED) ? vectorOf(agent, WALL) : splat(0);
  return add(trusted, sub(own, scaled(wall, smaller(dot(own, wall) + larger(dot(trusted, wall), 0), 0))));
}
