// Finds what a capsule overlaps most deeply.
import { AXIS, RADIUS } from '../../query-layout';
import { findCandidates, nextCandidate } from '../midphase/candidates';
import { beatsBest, forgetBest, keepContact } from '../narrowphase/best-contact';
import { contactPoint, normal } from '../narrowphase/contact';
import { signedDistance } from '../narrowphase/distance';
import { readF32, selectSlot } from '../query-slot';
import { splat } from '../simd';

/** Answers the first record with the distance from the axis to the nearest part, if that is less than the radius. */
export function findDeepest(): void {
  selectSlot(0);
  const radius = readF32(RADIUS);
  const axis = readF32(AXIS);
  const still = splat(0);
  forgetBest(radius);
  findCandidates(radius, axis, still);
  while (nextCandidate()) {
    const distance = signedDistance(still, axis);
    if (beatsBest(distance, 0)) keepContact(distance, 0, distance, contactPoint(still, distance), normal);
  }
}
