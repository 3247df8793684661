// Hands a query the parts that it has to test exactly: first those that a sieve has kept, then any more from the trees.
import { SIGHTS_END, UNSEEN } from '../query-layout';
import { upright, vector } from './lanes';
import { nextCollider } from './level-walk';
import { triangleOfLane } from './mesh-node';
import { beginMeshWalk, endMeshWalk, findLanes } from './mesh-walk';
import { FOR_ANY, queueNearby, walkUnseen } from './nearby';
import { isFrameTurned, isSeen, readWhole } from './question';
import { FOUND, scratch } from './scratch';
import {
  addSight,
  emptySieve,
  KEPT,
  queueTriangle,
  SINGLE_SIEVE,
  siftSingle,
  sightNumberOf,
  sightOf,
  triangleOf,
} from './sieve';
import { ownerOf } from './sight';
import { collider, isSolid, lookAtCollider, lookAtPart, lookAway } from './view';

// The list of pairs that is being handed out.
let sieve: usize = 0;
let next: usize = 0;
let sightsEnd: i32 = 0;

// The capsule for which the trees are being walked.
let walking: bool = false;
let walkRadius: f32 = 0;
let walkAxis: f32 = 0;
let walkMove: v128 = f32x4(0, 0, 0, 0);

/** Finds at least the parts that a moving capsule touches. @rare */
export function findCandidates(radius: f32, axis: f32, move: v128): void {
  const own = emptySieve(SINGLE_SIEVE);
  queueNearby(FOR_ANY, radius, axis, move);
  siftSingle();
  takeCandidates(own, own + KEPT, radius, axis, move);
}

/** The same for a question that has been sifted, and whose pairs begin at `first`. @inline */
export function takeCandidates(from: usize, first: usize, radius: f32, axis: f32, move: v128): void {
  sieve = from;
  next = first;
  sightsEnd = readWhole(SIGHTS_END);
  lookAway();
  walking = readWhole(UNSEEN) !== 0;
  if (walking) beginTrees(radius, axis, move);
}

/** @rare */
function beginTrees(radius: f32, axis: f32, move: v128): void {
  walkRadius = radius;
  walkAxis = axis;
  walkMove = move;
  endMeshWalk();
  walkUnseen(radius, axis, move);
}

/** Brings the next candidate into view. False when none is left. @inline */
export function nextCandidate(): bool {
  while (true) {
    const pair = load<usize>(next);
    if (sightNumberOf(pair) >= sightsEnd) {
      if (walking && siftFromTrees()) continue;
      return false;
    }
    next += 4;
    const owner = ownerOf(sightOf(sieve, pair));
    if (!isSeen(owner)) continue;
    if (owner !== collider) lookAtCollider(owner);
    lookAtPart(triangleOf(pair));
    return true;
  }
}

/** Makes a list from some more of one collider's parts. False when the trees have no more. @rare */
function siftFromTrees(): bool {
  const lanes = scratch + FOUND;
  let end = findLanes(lanes);
  while (end === lanes) {
    const owner = nextCollider();
    if (!owner) return false;
    if (!isSeen(owner)) continue;
    lookAtCollider(owner);
    if (isSolid) break;
    beginMeshWalk();
    end = findLanes(lanes);
  }
  sieve = emptySieve(SINGLE_SIEVE);
  next = sieve + KEPT;
  sightsEnd = 1;
  addSight(collider, isFrameTurned(), vector(walkRadius, walkRadius, 0), upright(walkAxis), walkMove);
  for (let at = lanes; at < end; at += 4) queueTriangle(triangleOfLane(load<usize>(at)));
  siftSingle();
  return true;
}
