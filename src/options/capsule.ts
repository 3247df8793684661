import { MAX_HEIGHT, MIN_RADIUS } from '../../components/limits';
import { between, checkCaps } from './checks';

const checkRadius = between(MIN_RADIUS, MAX_HEIGHT / 2);
const checkHeight = between(2 * MIN_RADIUS, MAX_HEIGHT);

/** Checks the size of a character's capsule. */
export function checkCapsule(radius: number, height: number): void {
  checkRadius('radius', radius);
  checkHeight('height', height);
  checkCaps('height', height, radius);
}
