// Finds what is near a question's capsule: in its cache if that covers it, and otherwise by starting a walk through the trees.
// It leaves three notes in the record. `UNSEEN` is the groups that the cache could not speak for, `MOVERS` is what the
// cache says of moving colliders, and `SIGHTS_END` is one more than the question's last sight.
import {
  AXIS,
  CACHE,
  FLAGS,
  GROUPS,
  LEADS,
  MIN_WALKABLE_NORMAL_Y,
  MOVERS,
  MOVING,
  RADIUS,
  SIGHTS_END,
  STATIC,
  TURNED,
  UNSEEN,
} from '../query-layout';
import {
  addressOf,
  cacheAt,
  centreIn,
  countOf,
  covers,
  coversAround,
  entriesNear,
  inSteps,
  movingNear,
  movingVersionOf,
  OVERFLOWED,
  ownersOf,
  SEVERAL,
} from './cache';
import { catchUpOnMoving, cover } from './cache-fill';
import { castOnFlat, sweepsOverFlat } from './flat';
import { add, all, least, most, sub, upright, vector } from './lanes';
import { movingVersion } from './level';
import { addToWalk, beginWalk } from './level-walk';
import { read, readMove, readWhole, readWide, toWorld, turnToWorld, writeWhole } from './question';
import { addSight, queueCached, sights } from './sieve';

/** Metres added to each radius: more than rounding can change a distance, so boxes never decide an answer. */
export const PADDING: f32 = 3e-4;

/** The low corner of the box that an axis sweeps, relative to its foot. Both vectors are in the world. @inline */
function sweptLow(axis: v128, move: v128): v128 {
  return add(least(axis, all(0)), least(move, all(0)));
}

/** @inline */
function sweptHigh(axis: v128, move: v128): v128 {
  return add(most(axis, all(0)), most(move, all(0)));
}

// What a query is for. The first two have a fast path over a level floor.
export const FOR_SWEEP = 0;
export const FOR_GROUND = 1;
export const FOR_ANY = 2;

/** Queues what the cache has near a moving capsule. */
export function queueNearby(purpose: i32, radius: f32, axis: f32, move: v128): void {
  const flags = readWhole(FLAGS);
  const index = readWhole(CACHE);
  let unseen = flags & GROUPS;
  let movers = SEVERAL;
  if (index >= 0 && flags & STATIC) {
    const cache = cacheAt(index);
    const up = upright(axis);
    const turned = (flags & TURNED) !== 0;
    const worldUp = turned ? turnToWorld(up) : up;
    const worldMove = turned ? turnToWorld(move) : move;
    const low = sub(sweptLow(worldUp, worldMove), all(radius + PADDING));
    const high = add(sweptHigh(worldUp, worldMove), all(radius + PADDING));
    const lowSteps = inSteps(cache, add(centreIn(cache), low));
    const highSteps = inSteps(cache, add(centreIn(cache), high));
    if (covers(cache, lowSteps, highSteps)) {
      movers = moversIn(cache);
      if (!movers) unseen &= ~MOVING;
      if (countOf(cache) !== OVERFLOWED) {
        unseen &= ~STATIC;
        const entries = entriesNear(cache, lowSteps, highSteps);
        const simple = !turned && !unseen && ownersOf(cache) === 1;
        if (!simple || !finishOnFlat(purpose, cache, entries & ~1))
          queueEntries(cache, entries, turned, vector(radius, radius, f32(readWide(MIN_WALKABLE_NORMAL_Y))), up, move);
      }
    } else if (flags & LEADS) {
      cover(cache, low, high);
      writeWhole(FLAGS, flags & ~LEADS);
      queueNearby(purpose, radius, axis, move);
      return;
    }
  }
  writeWhole(UNSEEN, unseen);
  writeWhole(MOVERS, i32(movers));
  writeWhole(SIGHTS_END, sights);
}

/** @inline */
function finishOnFlat(purpose: i32, cache: usize, entries: u64): bool {
  return purpose === FOR_GROUND ? castOnFlat(cache, entries) : purpose === FOR_SWEEP && sweepsOverFlat(cache, entries);
}

/** @inline */
function moversIn(cache: usize): usize {
  if (movingVersionOf(cache) !== movingVersion()) catchUpOnMoving(cache);
  return movingNear(cache);
}

/** @inline */
function queueEntries(cache: usize, entries: u64, turned: bool, sizes: v128, up: v128, move: v128): void {
  if (ownersOf(cache) !== 1) queueEachOwner(cache, entries, turned, sizes, up, move);
  else if (addSight(addressOf(cache, 0), turned, sizes, up, move)) queueCached(cache, entries & ~1);
}

/** @rare */
function queueEachOwner(cache: usize, entries: u64, turned: bool, sizes: v128, up: v128, move: v128): void {
  const owners = ownersOf(cache);
  for (let left = entries; left; ) {
    const first = ctz(left);
    const owner = addressOf(cache, i32(first - clz(owners << (63 - first))));
    const laterOwners = owners & (u64(-2) << first);
    const own = left & (laterOwners - 1) & ~laterOwners;
    left ^= own;
    if (addSight(owner, turned, sizes, up, move)) queueCached(cache, own & ~owners);
  }
}

/** Begins a walk through the colliders that `queueNearby` left unseen. */
export function walkUnseen(radius: f32, axis: f32, move: v128): void {
  const worldUp = toWorld(upright(axis));
  const worldMove = toWorld(move);
  walk(
    sweptLow(worldUp, worldMove),
    sweptHigh(worldUp, worldMove),
    radius + PADDING,
    readWhole(UNSEEN),
    readWhole(MOVERS),
  );
}

/** Begins a walk through all the colliders near the question's move. */
export function walkNearby(): void {
  const up = toWorld(upright(read(AXIS)));
  const move = toWorld(readMove());
  const low = sub(sweptLow(up, move), all(read(RADIUS) + PADDING));
  const high = add(sweptHigh(up, move), all(read(RADIUS) + PADDING));
  let movers = SEVERAL;
  if (readWhole(CACHE) >= 0) {
    const cache = cacheAt(readWhole(CACHE));
    if (coversAround(cache, low, high)) movers = moversIn(cache);
  }
  walk(low, high, 0, readWhole(FLAGS) & GROUPS, movers);
}

function walk(low: v128, high: v128, radius: f32, groups: i32, movers: usize): void {
  const known = movers !== SEVERAL && (groups & MOVING) !== 0;
  beginWalk(low, high, radius, known ? groups & ~MOVING : groups);
  if (known) addToWalk(movers);
}
