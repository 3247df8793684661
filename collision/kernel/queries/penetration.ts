// Finds what a capsule overlaps most deeply.
import { AXIS, RADIUS } from '../../query-layout';
import { findCandidates, nextCandidate } from '../midphase/candidates';
import { FOR_ANY } from '../midphase/nearby';
import { beatsBest, forgetBest, keepContact } from '../narrowphase/best-contact';
import { contactPoint, normal } from '../narrowphase/contact';
import { signedDistance } from '../narrowphase/distance';
import { readF32, selectSlot } from '../query-slot';
import { splat } from '../simd';

/** Runs the first slot's query. The result is the signed distance from the axis to the closest primitive within the radius. */
export function findDeepest(): void {
  selectSlot(0);
  const radius = readF32(RADIUS);
  const axis = readF32(AXIS);
  const still = splat(0);
  forgetBest(radius);
  findCandidates(FOR_ANY, radius, axis, still);
  while (nextCandidate()) {
    const distance = signedDistance(still, axis);
    if (beatsBest(distance, 0)) keepContact(distance, 0, distance, contactPoint(still, distance), normal);
  }
}
