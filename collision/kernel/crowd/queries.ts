// A game's queries about characters. They run on a crowd of their own, whose agent 0 is the query's capsule.
// Agents that have changed since the sort are loose: they are marked `QUEUED`, and listed in `members`.
import { COLLIDES, LAYERS, MASK, QUEUED, RADIUS, SHOVE, TRUSTED, WISH } from '../../agent-layout';
import { add, dot, scaled, splat, sub, unit, vector } from '../simd';
import { agentAt, bitsOf, found, has, numberOf, offsetBetween, setNumber, setVector, upOf, vectorOf } from './agent';
import { BODIES, centreInUnits, extentsInUnits, extentsOf } from './grid';
import { contacts, members } from './memory';
import { axisDistance, blockEachOther, closestOnAxis, MISS, normal, timeOfImpact } from './pair';
import { search } from './search';

/** Metres. A long cast goes a piece at a time, which keeps its search small and its rounding fine. */
const PIECE: f64 = 4;
/** Metres. A capsule enters another at this gap. It is no round number, so that no tick of a tidy scene ends on it. */
const ENTRY_GAP: f32 = 1.0 / 4096;

// The query that is running.
let ignored: u32 = 0;
let looseCount: i32 = 0;
let count: i32 = 0;
let move: v128 = f32x4(0, 0, 0, 0);
let soonest: f32 = 0;
let struck: u32 = 0;
/** The shares of the tick at which `move` begins and ends. */
let began: f32 = 0;
let ends: f32 = 0;
let tester: (id: u32) => void = listIfTouching;

/** Lists the agents that the query's capsule touches, deepest first. Returns how many there are. */
export function listTouching(ignore: u32, loose: i32): i32 {
  beginQuery(ignore, loose, splat(0));
  testAlongMove(listIfTouching);
  return sortListed();
}

/** One of the agents that the last query listed. */
export function listedAt(index: i32): u32 {
  return load<u32>(contacts + index * 8);
}

/** Leaves the contact with an agent in the query's agent: see `writeContact`. */
export function measureContact(id: u32): void {
  move = splat(0);
  writeContact(id, offsetBetween(agentAt(0), agentAt(id)));
}

/**
 * Moves the query's capsule along a unit direction until it meets an agent. Returns the distance, or -1.
 * The agent is listed, and the contact is written.
 */
export function castAtAgents(ignore: u32, loose: i32, x: f64, y: f64, z: f64, maxDistance: f64): f64 {
  const self = agentAt(0);
  let done: f64 = 0;
  do {
    const length = min(PIECE, maxDistance - done);
    beginQuery(ignore, loose, vector(f32(x * length), f32(y * length), f32(z * length)));
    soonest = MISS;
    testAlongMove(keepIfSooner);
    if (soonest !== MISS) {
      list(struck, soonest);
      writeContact(struck, add(offsetBetween(self, agentAt(struck)), scaled(move, soonest)));
      return done + length * soonest;
    }
    store<f64>(self, load<f64>(self) + x * length);
    store<f64>(self, load<f64>(self, 8) + y * length, 8);
    store<f64>(self, load<f64>(self, 16) + z * length, 16);
    done += PIECE;
  } while (done < maxDistance);
  return -1;
}

/**
 * Lists, in order of time, the agents that the query's capsule enters as it moves by its `TRUSTED` from one share of the
 * last tick to another. The agents are where that tick left them, and their own `TRUSTED` is how they got there.
 */
export function listEntered(ignore: u32, from: f32, until: f32): i32 {
  beginQuery(ignore, 0, vectorOf(agentAt(0), TRUSTED));
  began = from;
  ends = until;
  testAlongMove(listIfEntered);
  return sortListed();
}

/** Writes the contact at which the capsule entered an agent that `listEntered` has listed. */
export function measureEntry(id: u32): void {
  const other = agentAt(id);
  writeContact(id, add(offsetAtStart(other), scaled(relativeMove(other), timeOfEntry(other))));
}

function beginQuery(ignore: u32, loose: i32, displacement: v128): void {
  ignored = ignore;
  looseCount = loose;
  move = displacement;
  count = 0;
}

/** Tests at least the agents that pass the filter and are in the box round `move`, each once. */
function testAlongMove(test: (id: u32) => void): void {
  const self = agentAt(0);
  const half = scaled(move, 0.5);
  const extents = extentsInUnits(add(extentsOf(self, 0, ENTRY_GAP), f32x4.abs(half)));
  tester = test;
  search(ignored, centreInUnits(self, half), extents, BODIES, false, visitSorted);
  for (let i = 0; i < looseCount; i++) visit(load<u32>(members + i * 4));
}

function visitSorted(first: usize, end: usize): bool {
  for (let at = first; at < end; at += 4) if (!found(agentAt(load<u32>(at)), QUEUED)) visit(load<u32>(at));
  return true;
}

/** Tests an agent that passes the filter. A query that `COLLIDES` sees only the agents that would block it. @inline */
function visit(id: u32): void {
  const self = agentAt(0);
  const other = agentAt(id);
  const seen = has(self, COLLIDES) ? blockEachOther(self, other) : (bitsOf(self, MASK) & bitsOf(other, LAYERS)) !== 0;
  if (seen && id !== ignored) tester(id);
}

function listIfTouching(id: u32): void {
  const self = agentAt(0);
  const other = agentAt(id);
  const distance = axisDistance(self, other, offsetBetween(self, other)) - numberOf(other, RADIUS);
  if (distance <= numberOf(self, RADIUS)) list(id, distance);
}

function keepIfSooner(id: u32): void {
  const self = agentAt(0);
  const other = agentAt(id);
  const offset = offsetBetween(self, other);
  const isRayInside = numberOf(self, RADIUS) === 0 && axisDistance(self, other, offset) < radiiWith(other);
  const time = isRayInside ? f32(0) : timeOfImpact(self, other, offset, move, radiiWith(other));
  if (time > soonest || (time === soonest && id > struck)) return;
  soonest = time;
  struck = id;
}

function listIfEntered(id: u32): void {
  const time = timeOfEntry(agentAt(id));
  if (time !== MISS) list(id, time);
}

/**
 * The time at which the capsule enters an agent, or `MISS`.
 * Consecutive moves agree on who is inside where they join, so each entry belongs to one move.
 */
function timeOfEntry(other: usize): f32 {
  const self = agentAt(0);
  const offset = offsetAtStart(other);
  const relative = relativeMove(other);
  const width = radiiWith(other) + ENTRY_GAP;
  if (axisDistance(self, other, offset) <= width) return MISS;
  const endsInside = axisDistance(self, other, add(offset, relative)) <= width;
  if (!endsInside && dot(normal, relative) < 0) return MISS;
  const time = timeOfImpact(self, other, offset, relative, width);
  return endsInside ? min<f32>(time, 1) : time;
}

function offsetAtStart(other: usize): v128 {
  return add(offsetBetween(agentAt(0), other), scaled(vectorOf(other, TRUSTED), f32(1) - began));
}

function relativeMove(other: usize): v128 {
  return sub(move, scaled(vectorOf(other, TRUSTED), ends - began));
}

/** @inline */
function radiiWith(other: usize): f32 {
  return numberOf(agentAt(0), RADIUS) + numberOf(other, RADIUS);
}

/** The query's `SHOVE` becomes the normal and the gap, and its `WISH` the point, from the other agent's centre. */
function writeContact(id: u32, offset: v128): void {
  const self = agentAt(0);
  const other = agentAt(id);
  const gap = axisDistance(self, other, offset) - radiiWith(other);
  const fallback = dot(move, move) > 0 ? unit(f32x4.neg(move)) : vector(1, 0, 0);
  const away = dot(normal, normal) > 0 ? normal : fallback;
  const onAxis = scaled(upOf(other), closestOnAxis(other, self, f32x4.neg(offset)));
  setVector(self, SHOVE, away);
  setNumber(self, SHOVE + 3, gap);
  setVector(self, WISH, add(onAxis, scaled(away, numberOf(other, RADIUS))));
}

/** Lists an agent, in the memory of the contacts. Each item is an i64 that sorts by `order`, and then by agent. */
function list(id: u32, order: f32): void {
  const bits = reinterpret<i32>(order);
  store<u32>(contacts + count * 8, id);
  store<i32>(contacts + count++ * 8, bits < 0 ? i32.MIN_VALUE - bits : bits, 4);
}

/** Shell sort, with Knuth's gaps. */
function sortListed(): i32 {
  let gap = 1;
  while (gap < count / 9) gap = 3 * gap + 1;
  for (; gap > 0; gap /= 3) {
    for (let i = gap; i < count; i++) {
      const item = load<i64>(contacts + i * 8);
      let at = i;
      for (; at >= gap && load<i64>(contacts + (at - gap) * 8) > item; at -= gap)
        store<i64>(contacts + at * 8, load<i64>(contacts + (at - gap) * 8));
      store<i64>(contacts + at * 8, item);
    }
  }
  return count;
}
