// Hands the narrowphase its candidates: first the primitives that the cull has kept, then any more from the trees.
import { LOCAL_QUERIES_END, UNCACHED } from '../../query-layout';
import { isOneWay } from '../broadphase/collider';
import { nextCollider } from '../broadphase/traversal';
import { beginCrestPass, beginsAbove } from '../narrowphase/one-way';
import { collider, deselectCollider, isSolid, selectCollider, selectPrimitive } from '../narrowphase/primitive';
import { isFrameTurned, passesFilter, readI32 } from '../query-slot';
import { FOUND, scratch } from '../scratch';
import { upright, vector } from '../simd';
import { triangleOfLane } from './bvh-node';
import { beginBvhTraversal, endBvhTraversal, findLanes } from './bvh-traversal';
import {
  addLocalQuery,
  cullSingle,
  KEPT,
  localQueryIndexOf,
  localQueryOf,
  queueTriangle,
  resetCullList,
  SINGLE_LIST,
  triangleOf,
} from './cull';
import { colliderOf } from './local-query';
import { FOR_ANY, queueAlone, traverseUncached } from './nearby';

// The list of pairs that is being handed out.
let cullList: usize = 0;
let next: usize = 0;
let localQueriesEnd: i32 = 0;
/** Whether the list's end may not be the query's: the trees have more, or one-way crests may need a second pass. */
let mayRefill: bool = false;
/** The list's first pair with a one-way collider, or zero. */
let firstOneWay: usize = 0;

// The capsule for which the trees are being traversed.
let traversing: bool = false;
let traversalRadius: f32 = 0;
let traversalAxis: f32 = 0;
let traversalMove: v128 = f32x4(0, 0, 0, 0);

/** Finds at least the primitives that a moving capsule touches. @rare */
export function findCandidates(purpose: i32, radius: f32, axis: f32, move: v128): void {
  const own = resetCullList(SINGLE_LIST);
  queueAlone(purpose, radius, axis, move);
  cullSingle();
  takeCandidates(own, own + KEPT, radius, axis, move);
}

/** Takes up the candidates of a query that has been culled, whose pairs begin at `first`. @inline */
export function takeCandidates(from: usize, first: usize, radius: f32, axis: f32, move: v128): void {
  cullList = from;
  next = first;
  localQueriesEnd = readI32(LOCAL_QUERIES_END);
  deselectCollider();
  mayRefill = readI32(UNCACHED) !== 0;
  if (mayRefill) beginTrees(radius, axis, move);
}

/** @rare */
function beginTrees(radius: f32, axis: f32, move: v128): void {
  traversing = true;
  traversalRadius = radius;
  traversalAxis = axis;
  traversalMove = move;
  endBvhTraversal();
  traverseUncached(radius, axis, move);
}

/**
 * Makes the next candidate the current primitive. False when none is left, which every query has to wait for.
 * A candidate may come twice. `ignoresSteep` is for a ground cast, whose list may lack the steep faces.
 * @inline */
export function nextCandidate(ignoresSteep: bool = false): bool {
  while (true) {
    const pair = load<usize>(next);
    if (localQueryIndexOf(pair) >= localQueriesEnd) {
      if (mayRefill && refill()) continue;
      return false;
    }
    next += 4;
    const found = colliderOf(localQueryOf(cullList, pair));
    if (!passesFilter(found)) continue;
    if (found !== collider) selectCollider(found);
    selectPrimitive(triangleOf(pair));
    if (!isOneWay(found) || admitOneWay(ignoresSteep)) return true;
  }
}

/** @rare */
function admitOneWay(ignoresSteep: bool): bool {
  mayRefill = true;
  if (!firstOneWay) firstOneWay = next - 4;
  return beginsAbove(ignoresSteep);
}

/** Finds more candidates at the end of a list. False at the end of the query. @rare */
function refill(): bool {
  if (traversing && cullFromTrees()) return true;
  const again = firstOneWay !== 0 && beginCrestPass();
  if (again) rewind();
  else endQuery();
  return again;
}

function endQuery(): void {
  traversing = false;
  firstOneWay = 0;
}

function rewind(): void {
  // A traversal has overwritten its earlier lists.
  if (traversing) findAgain();
  else next = firstOneWay;
}

function findAgain(): void {
  traversing = false;
  findCandidates(FOR_ANY, traversalRadius, traversalAxis, traversalMove);
  mayRefill = true;
}

/** Makes a list from some more of one collider's primitives. False when the trees have no more. @rare */
function cullFromTrees(): bool {
  const lanes = scratch + FOUND;
  let end = findLanes(lanes);
  while (end === lanes) {
    const found = nextCollider();
    if (!found) return false;
    if (!passesFilter(found)) continue;
    selectCollider(found);
    if (isSolid) break;
    beginBvhTraversal();
    end = findLanes(lanes);
  }
  cullList = resetCullList(SINGLE_LIST);
  next = cullList + KEPT;
  localQueriesEnd = 1;
  addLocalQuery(
    collider,
    isFrameTurned(),
    vector(traversalRadius, traversalRadius, 0),
    upright(traversalAxis),
    traversalMove,
  );
  for (let at = lanes; at < end; at += 4) queueTriangle(triangleOfLane(load<usize>(at)));
  cullSingle();
  return true;
}
