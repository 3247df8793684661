// Finds what a capsule overlaps most deeply.
import { AXIS, MEASURE, RADIUS } from '../exchange';
import { beatsBest, bestCollider, forgetBest, keepAsBest } from './best';
import { beginQuery, findCandidates, nextCandidate } from './candidates';
import { contactPoint, normal } from './contact';
import { measure } from './distance';
import { all } from './lanes';
import { read, write } from './scratch';

/** Answers with the distance from the axis to the nearest part, if that is less than the radius. */
export function nearest(cacheIndex: i32, flags: i32, layers: u32, entity: i32): bool {
  beginQuery(cacheIndex, flags, layers, entity);
  const radius = f32(read(RADIUS));
  const axis = f32(read(AXIS));
  const still = all(0);
  forgetBest(radius);
  findCandidates(radius, axis, still);
  while (nextCandidate()) {
    const distance = measure(still, axis);
    if (!beatsBest(distance, 0)) continue;
    keepAsBest(distance, 0, contactPoint(still, distance), normal);
    write(MEASURE, distance);
  }
  return bestCollider !== 0;
}
