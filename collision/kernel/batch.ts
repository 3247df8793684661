// Runs a row of queries. As many as fit are queued and culled together, and then each is finished in turn.
import { AXIS, FINISHED, FLAGS, RADIUS, SIGHTS_END, SLOP, STATIC, UNSEEN } from '../query-layout';
import { CAPACITY } from './cache';
import { takeCandidates } from './candidates';
import { finishDrop, UNDERFOOT } from './drop';
import { all } from './lanes';
import { FOR_GROUND, FOR_SWEEP, queueNearby } from './nearby';
import { read, readMove, readWhole, turnTo } from './question';
import { BATCH_SIEVE, emptySieve, hasRoomFor, KEPT, siftCapsules, siftFeet, sightNumberOf } from './sieve';
import { beginSweep, coreRadius, finishSweep } from './sweep';

export function sweepBatch(first: i32, end: i32): void {
  while (first < end) {
    const sieve = emptySieve(BATCH_SIEVE);
    let last = first;
    do {
      turnTo(last++);
      beginSweep();
      queueNearby(FOR_SWEEP, coreRadius(), read(AXIS), readMove());
    } while (last < end && hasRoomFor(CAPACITY));
    siftCapsules();
    for (let pairs = sieve + KEPT; first < last; first++) {
      turnTo(first);
      const sightsEnd = readWhole(SIGHTS_END);
      if (!(i32(isBefore(pairs, sightsEnd)) | readWhole(UNSEEN))) continue;
      takeCandidates(sieve, pairs, coreRadius(), read(AXIS), readMove());
      finishSweep();
      pairs = skipTo(pairs, sightsEnd);
    }
  }
}

export function castGroundBatch(first: i32, end: i32): void {
  while (first < end) {
    const sieve = emptySieve(BATCH_SIEVE);
    let last = first;
    do {
      turnTo(last++);
      // A sphere has no axis, but the sieve needs a short one to tell which way is up.
      queueNearby(FOR_GROUND, read(RADIUS) + UNDERFOOT, read(SLOP), all(0));
    } while (last < end && hasRoomFor(CAPACITY));
    siftFeet();
    for (let pairs = sieve + KEPT; first < last; first++) {
      turnTo(first);
      if (readWhole(FLAGS) & FINISHED) continue;
      const sightsEnd = readWhole(SIGHTS_END);
      dropOn(sieve, pairs);
      pairs = skipTo(pairs, sightsEnd);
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
