// Answers a row of records. As many as fit are queued and sifted together, and then each is finished in turn.
import { AXIS, FLAGS, RADIUS, SIGHTS_END, SLOP, STATIC, THEN_DROPS, UNSEEN } from '../query-layout';
import { CAPACITY } from './cache';
import { takeCandidates } from './candidates';
import { finishDrop, UNDERFOOT } from './drop';
import { all } from './lanes';
import { queueNearby } from './nearby';
import { moveToEnd, read, readMove, readWhole, turnTo } from './question';
import { BATCH_SIEVE, emptySieve, FOR_CAPSULES, FOR_FEET, hasRoomFor, siftBatch, sightNumberOf } from './sieve';
import { beginSweep, coreRadius, finishSweep } from './sweep';

export function sweepBatch(first: i32, end: i32): void {
  while (first < end) {
    const sieve = emptySieve(BATCH_SIEVE);
    let last = first;
    do {
      turnTo(last++);
      beginSweep();
      queueNearby(coreRadius(), read(RADIUS) + UNDERFOOT, read(AXIS), readMove());
    } while (last < end && hasRoomFor(CAPACITY));
    siftBatch();
    finishSweeps(sieve, first, last);
    first = last;
  }
}

function finishSweeps(sieve: usize, first: i32, end: i32): void {
  let forCapsules = sieve + FOR_CAPSULES;
  let forFeet = sieve + FOR_FEET;
  for (let record = first; record < end; record++) {
    turnTo(record);
    const sightsEnd = readWhole(SIGHTS_END);
    let clear = true;
    if (i32(isBefore(forCapsules, sightsEnd)) | readWhole(UNSEEN)) {
      takeCandidates(sieve, forCapsules, coreRadius(), read(AXIS), readMove());
      clear = finishSweep();
      forCapsules = skipTo(forCapsules, sightsEnd);
    }
    if (clear && readWhole(FLAGS) & THEN_DROPS) {
      moveToEnd();
      dropOn(sieve, forFeet);
    }
    forFeet = skipTo(forFeet, sightsEnd);
  }
}

export function castGroundBatch(first: i32, end: i32): void {
  while (first < end) {
    const sieve = emptySieve(BATCH_SIEVE);
    let last = first;
    do {
      turnTo(last++);
      // A sphere has no axis, but the sieve needs a short one to tell which way is up.
      queueNearby(0, read(RADIUS) + UNDERFOOT, read(SLOP), all(0));
    } while (last < end && hasRoomFor(CAPACITY));
    siftBatch();
    for (let forFeet = sieve + FOR_FEET; first < last; first++) {
      turnTo(first);
      const sightsEnd = readWhole(SIGHTS_END);
      dropOn(sieve, forFeet);
      forFeet = skipTo(forFeet, sightsEnd);
    }
  }
}

/** Without a cache, a look at what is underfoot would cost as much as a look further down. */
function dropOn(sieve: usize, pairs: usize): void {
  const cached = !(readWhole(UNSEEN) & STATIC);
  if (cached) takeCandidates(sieve, pairs, read(RADIUS) + UNDERFOOT, 0, all(0));
  finishDrop(cached);
}

/** @inline */
function isBefore(pairs: usize, sight: i32): bool {
  return sightNumberOf(load<usize>(pairs)) < sight;
}

/** @inline */
function skipTo(pairs: usize, sight: i32): usize {
  while (isBefore(pairs, sight)) pairs += 4;
  return pairs;
}
