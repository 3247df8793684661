import { MAX_HEIGHT, MIN_RADIUS } from '../../components/limits';
import { resize } from '../../systems/motion/resize';
import { crouchHeight } from '../../systems/prepare/crouch';
import { enterFrame, leaveFrame } from '../../systems/prepare/frames';
import { sanitizeCharacter } from '../../systems/prepare/sanitize';
import { between, checkCaps } from '../options/checks';
import { type CharacterWorld, runtimeForCharacter } from '../runtime/runtime';
import { aim } from './queries';

const checkRadius = between(MIN_RADIUS, MAX_HEIGHT / 2);
const checkHeight = between(2 * MIN_RADIUS, MAX_HEIGHT);

export function checkCapsule(radius: number, height: number): void {
  checkRadius('radius', radius);
  checkHeight('height', height);
  checkCaps('height', height, radius);
}

/**
 * Changes a character's standing size if there is room, and says whether there was.
 * Its feet stay put on the ground, and its centre in the air.
 */
export function resizeCapsule(world: CharacterWorld, eid: number, radius: number, height: number): boolean {
  const { spareMover: m, components } = runtimeForCharacter(world, eid);
  checkCapsule(radius, height);
  const { MovementMode, Position, Last } = components;
  sanitizeCharacter(m, eid);
  enterFrame(m, eid);
  aim(m.probe, {});
  m.load(eid);
  m.radius = radius;
  m.height = height;
  if (MovementMode.crouched[eid]) crouchHeight(m);
  const fits = resize(m);
  if (fits) m.position.store(Position, eid);
  if (fits && MovementMode.crouched[eid]) MovementMode.standingHeight[eid] = height;
  leaveFrame(m, eid);
  m.position.load(Position, eid);
  m.position.store(Last, eid);
  return fits;
}
