// Finds what a capsule overlaps most deeply.
import { AXIS, RADIUS } from '../../query-layout';
import { findCandidates, nextCandidate } from '../midphase/candidates';
import { beatsBest, forgetBest, keepContact } from '../narrowphase/best-contact';
import { contactPoint, normal } from '../narrowphase/contact';
import { measure } from '../narrowphase/distance';
import { read, turnTo } from '../query-slot';
import { all } from '../simd';

/** Answers the first record with the distance from the axis to the nearest part, if that is less than the radius. */
export function nearest(): void {
  turnTo(0);
  const radius = read(RADIUS);
  const axis = read(AXIS);
  const still = all(0);
  forgetBest(radius);
  findCandidates(radius, axis, still);
  while (nextCandidate()) {
    const distance = measure(still, axis);
    if (beatsBest(distance, 0)) keepContact(distance, 0, distance, contactPoint(still, distance), normal);
  }
}
