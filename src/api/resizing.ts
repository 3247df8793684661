import { isPossiblePlace, MAX_HEIGHT, MIN_RADIUS } from '../../components/limits';
import { Vec3 } from '../../math/vec3';
import { sanitizeSettings } from '../../systems/context/sanitize';
import { resize } from '../../systems/motion/resize';
import { crouchHeight } from '../../systems/prepare/crouch';
import { between, checkCaps } from '../options/checks';
import { type CharacterWorld, runtimeForCharacter } from '../runtime/runtime';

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
  const { spareMover: m, sim, components } = runtimeForCharacter(world, eid);
  checkCapsule(radius, height);
  const { MovementMode, Position, Last } = components;
  sanitizeSettings(sim, eid);
  m.load(eid);
  if (!isPossiblePlace(Position, eid)) m.position.load(Last, eid);
  const feet = new Vec3();
  feet.copy(m.position);
  m.frame.toLocal(m.position);
  m.radius = radius;
  m.height = height;
  if (MovementMode.crouched[eid]) crouchHeight(m);
  const shift = new Vec3();
  if (!resize(m, shift)) return false;
  m.frame.toWorld(shift);
  feet.add(shift);
  feet.store(Position, eid);
  if (MovementMode.crouched[eid]) MovementMode.standingHeight[eid] = height;
  return true;
}
