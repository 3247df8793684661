// Lowers a sphere on to the level's gentler faces, passing through the steep ones.
import { HIGHEST_EDGE, LEAST_FACE_Y, MEASURE, RADIUS, REACH, SLOP } from '../exchange';
import { beatsBest, bestCollider, bestRank, bestTriangle, contactPoint, forgetBest, keepAsBest } from './best';
import { lookAtFavourite, setFavourite } from './cache';
import { beginQuery, cache, findCandidates, mask, nextCandidate, noteDirection } from './candidates';
import { measure, normal, onEdge, planeOffset } from './distance';
import { dot, vector, yOf } from './lanes';
import { read, write } from './scratch';
import { centreY, collider, face, triangle } from './view';

/** Metres. Tighter than a sweep's, because this sets the height at which a character stands. */
const CONVERGED: f32 = 2e-6;
const MOST_ADVANCES = 20;
/** Contacts within this many slops of the sphere's widest are on its side. A wall can be one slop in. */
const SIDE_SLOPS: f32 = 1.5;
/** Metres. Of the faces that share an edge, this much favours the one most like the contact. */
const FACE_PREFERENCE: f32 = 2e-4;

/** Answers with how far the sphere falls, at most `REACH`. That is negative if it has to rise. */
export function drop(cacheIndex: i32, layers: u32): bool {
  beginQuery(cacheIndex, layers);
  const radius = f32(read(RADIUS));
  forgetBest(f32(read(REACH)));
  // What it last came down on is likely to be the answer, and then nothing lower needs a look.
  if (cache && lookAtFavourite(cache, mask)) lower(radius);

  findCandidates(radius, 0, vector(0, -max<f32>(bestRank, 0), 0));
  while (nextCandidate()) {
    if (triangle !== bestTriangle || collider !== bestCollider) lower(radius);
  }
  if (cache && bestCollider) setFavourite(cache, bestCollider, bestTriangle);
  return bestCollider !== 0;
}

function lower(radius: f32): void {
  const faceY = abs(yOf(face));
  if (faceY < f32(read(LEAST_FACE_Y))) return;
  // It meets the triangle's plane no later than the triangle.
  let fall = (copysign<f32>(1, yOf(face)) * planeOffset() - radius) / faceY;
  for (let advances = 0; fall <= bestRank && advances < MOST_ADVANCES; advances++) {
    const offset = vector(0, -fall, 0);
    const distance = measure(offset, 0);
    if (advances === 0) noteDirection(normal);
    if (yOf(normal) <= 0) return;
    if (!onEdge || distance - radius <= CONVERGED) {
      offer(radius, fall, contactPoint(offset, distance));
      return;
    }
    fall += (distance - radius) / yOf(normal);
  }
}

function offer(radius: f32, fall: f32, point: v128): void {
  if (yOf(point) > 0) return;
  let rank = fall;
  if (onEdge) {
    const widest = radius - SIDE_SLOPS * f32(read(SLOP));
    const outwards = f32x4.replace_lane(point, 1, 0);
    if (dot(outwards, outwards) > widest * widest || centreY + yOf(point) > read(HIGHEST_EDGE)) return;
    rank += FACE_PREFERENCE * max<f32>(1 - copysign<f32>(1, yOf(face)) * dot(face, normal), 0);
  }
  if (!beatsBest(rank, f32(onEdge))) return;
  keepAsBest(rank, f32(onEdge), point, vector(0, 1, 0));
  write(MEASURE, fall);
}
