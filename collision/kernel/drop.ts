// Lowers a sphere on to the level's gentler faces, passing through the steep ones.
import { FLOOR_Y, HIGHEST_EDGE, LEADS, MEASURE, RADIUS, REACH, SLOP, STATIC } from '../exchange';
import { beatsBest, bestCollider, bestPart, bestRank, forgetBest, keepAsBest } from './best';
import { lookAtFavourite, setFavourite } from './cache';
import { beginQuery, cache, findCandidates, nextCandidate, noteDirection } from './candidates';
import { floorYOf, groupOf } from './collider';
import { contactPoint, normal, onEdge } from './contact';
import { measure } from './distance';
import { gather } from './gather';
import { dot, vector, yOf } from './lanes';
import { read, write } from './scratch';
import { planeOffset } from './triangle-distance';
import { collider, face, isSolid, part } from './view';

/** Metres. Tighter than a sweep's, because this sets the height at which a character stands. */
const CONVERGED: f32 = 2e-6;
const MOST_ADVANCES = 20;
/** Contacts within this many slops of the sphere's widest are on its side. A wall can be one slop in. */
const SIDE_SLOPS: f32 = 1.5;
/** Metres. Of the faces that share an edge, this much favours the one most like the contact. */
const FACE_PREFERENCE: f32 = 2e-4;

/** Answers with how far the sphere falls, at most `REACH`. That is negative if it has to rise. */
export function drop(cacheIndex: i32, flags: i32, layers: u32, entity: i32): bool {
  beginQuery(cacheIndex, flags, layers, entity);
  if (flags & LEADS && cache) gather();
  const radius = f32(read(RADIUS));
  forgetBest(f32(read(REACH)));
  // What it last came down on is likely to be the answer, and then nothing lower needs a look.
  if (cache && lookAtFavourite(cache)) lower(radius);

  findCandidates(radius, 0, vector(0, -max<f32>(bestRank, 0), 0));
  while (nextCandidate()) {
    if (part !== bestPart || collider !== bestCollider) lower(radius);
  }
  if (cache && bestCollider && groupOf(bestCollider) === STATIC) setFavourite(cache, bestCollider, bestPart);
  return bestCollider !== 0;
}

function isGentle(): bool {
  return abs(yOf(face)) >= floorYOf(collider, read(FLOOR_Y));
}

function lower(radius: f32): void {
  let fall: f32 = 0;
  if (!isSolid) {
    if (!isGentle()) return;
    // It meets the triangle's plane no later than the triangle.
    fall = (copysign<f32>(1, yOf(face)) * planeOffset() - radius) / abs(yOf(face));
    if (fall > bestRank) return;
  }
  for (let advances = 0; advances < MOST_ADVANCES; advances++) {
    const offset = vector(0, -fall, 0);
    const distance = measure(offset, 0);
    if (advances === 0) noteDirection(normal);
    if (yOf(normal) <= 0) return;
    if (hasArrived(distance - radius, advances)) {
      if (isGentle()) offer(radius, fall, contactPoint(offset, distance));
      return;
    }
    fall += (distance - radius) / yOf(normal);
    if (fall > bestRank) return;
  }
}

function hasArrived(gap: f32, advances: i32): bool {
  // A solid's search starts where the sphere is, which may be too low.
  return isSolid ? gap <= CONVERGED && (advances > 0 || gap >= -CONVERGED) : !onEdge || gap <= CONVERGED;
}

function offer(radius: f32, fall: f32, point: v128): void {
  if (yOf(point) > 0) return;
  let rank = fall;
  if (onEdge) {
    const widest = radius - SIDE_SLOPS * f32(read(SLOP));
    const outwards = f32x4.replace_lane(point, 1, 0);
    if (dot(outwards, outwards) > widest * widest || yOf(point) > read(HIGHEST_EDGE)) return;
    rank += FACE_PREFERENCE * max<f32>(1 - copysign<f32>(1, yOf(face)) * dot(face, normal), 0);
  }
  if (!beatsBest(rank, f32(onEdge))) return;
  keepAsBest(rank, f32(onEdge), point, vector(0, 1, 0));
  write(MEASURE, fall);
}
