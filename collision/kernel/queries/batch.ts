// Runs a row of queries. As many as fit are queued and culled together, and then each is finished in turn.
import { AXIS, FINISHED, FLAGS, LOCAL_QUERIES_END, RADIUS, SLOP, STATIC, UNCACHED } from '../../query-layout';
import { CAPACITY } from '../cache/cache';
import { UNDERFOOT } from '../cache/flat-floor';
import { takeCandidates } from '../midphase/candidates';
import {
  BATCH_LIST,
  cullForCapsules,
  cullForFeet,
  hasRoomFor,
  KEPT,
  localQueryIndexOf,
  resetCullList,
} from '../midphase/cull';
import { FOR_GROUND, FOR_SWEEP, queueNearby } from '../midphase/nearby';
import { readF32, readI32, readMove, selectSlot } from '../query-slot';
import { splat } from '../simd';
import { finishGroundCast } from './ground-cast';
import { beginSweep, coreRadius, finishSweep } from './sweep';

export function sweepBatch(first: i32, end: i32): void {
  while (first < end) {
    const cullList = resetCullList(BATCH_LIST);
    let last = first;
    do {
      selectSlot(last++);
      beginSweep();
      queueNearby(FOR_SWEEP, coreRadius(), readF32(AXIS), readMove());
    } while (last < end && hasRoomFor(CAPACITY));
    cullForCapsules();
    for (let pairs = cullList + KEPT; first < last; first++) {
      selectSlot(first);
      const localQueriesEnd = readI32(LOCAL_QUERIES_END);
      if (!(i32(isBefore(pairs, localQueriesEnd)) | readI32(UNCACHED))) continue;
      takeCandidates(cullList, pairs, coreRadius(), readF32(AXIS), readMove());
      finishSweep();
      pairs = skipTo(pairs, localQueriesEnd);
    }
  }
}

export function castGroundBatch(first: i32, end: i32): void {
  while (first < end) {
    const cullList = resetCullList(BATCH_LIST);
    let last = first;
    do {
      selectSlot(last++);
      // A sphere has no axis, but the cull needs a short one to tell which way is up.
      queueNearby(FOR_GROUND, readF32(RADIUS) + UNDERFOOT, readF32(SLOP), splat(0));
    } while (last < end && hasRoomFor(CAPACITY));
    cullForFeet();
    for (let pairs = cullList + KEPT; first < last; first++) {
      selectSlot(first);
      if (readI32(FLAGS) & FINISHED) continue;
      const localQueriesEnd = readI32(LOCAL_QUERIES_END);
      castOnKept(cullList, pairs);
      pairs = skipTo(pairs, localQueriesEnd);
    }
  }
}

/** Finishes a ground cast. The short first cast is skipped without a cache, where it costs as much as a long one. */
function castOnKept(cullList: usize, pairs: usize): void {
  const cached = !(readI32(UNCACHED) & STATIC);
  if (cached) takeCandidates(cullList, pairs, readF32(RADIUS) + UNDERFOOT, 0, splat(0));
  finishGroundCast(cached);
}

/** @inline */
function isBefore(pairs: usize, localQuery: i32): bool {
  return localQueryIndexOf(load<usize>(pairs)) < localQuery;
}

/** @inline */
function skipTo(pairs: usize, localQuery: i32): usize {
  while (isBefore(pairs, localQuery)) pairs += 4;
  return pairs;
}
