import { PlacedCapsule } from '../../collision/capsule-set';
import { Hit } from '../../collision/shapes';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../../systems/context/mover';
import { readSoundPosition } from '../../systems/context/pose';
import { sanitizeSettings } from '../../systems/context/sanitize';
import { findResizeShift, resize } from '../../systems/motion/resize';
import { crouchHeight } from '../../systems/prepare/crouch';
import { checkCapsule } from '../options/capsule';
import type { CharacterIndex } from '../runtime/character-index';
import { type CharacterWorld, runtimeForCharacter } from '../runtime/runtime';

/** Metres. Growing no further than this into another character is rounding. */
const ROUNDING = 1e-4;

const present = new PlacedCapsule();
const grown = new PlacedCapsule();
const contact = new Hit();

/**
 * Changes a character's standing size. Returns false, with nothing changed, if there is no room.
 * On the ground the feet stay in place, and in the air the centre does.
 */
export function resizeCapsule(world: CharacterWorld, eid: number, radius: number, height: number): boolean {
  const { spareMover: m, sim, components, characterIndex } = runtimeForCharacter(world, eid);
  checkCapsule(radius, height);
  const { MovementMode, Position } = components;
  sanitizeSettings(sim, eid);
  m.load(eid);
  readSoundPosition(components, eid, m.position);
  const feet = new Vec3();
  feet.copy(m.position);
  m.frame.toLocal(m.position);
  m.radius = radius;
  m.height = height;
  if (MovementMode.crouched[eid]) crouchHeight(m);
  const shift = new Vec3();
  if (growsIntoCharacter(m, characterIndex) || !resize(m, shift)) return false;
  characterIndex.touch(eid);
  m.frame.toWorld(shift);
  feet.add(shift);
  feet.store(Position, eid);
  if (MovementMode.crouched[eid]) MovementMode.standingHeight[eid] = height;
  return true;
}

/**
 * Whether the mover's new size goes deeper into a character that blocks it.
 * In a packed crowd, some overlap is there already.
 */
function growsIntoCharacter(m: Mover, index: CharacterIndex): boolean {
  const { Capsule } = m.components;
  if (m.radius <= Capsule.radius[m.id] && m.height <= Capsule.height[m.id]) return false;
  index.describe(m.id, present);
  if (!present.collides) return false;
  index.describe(m.id, grown);
  findResizeShift(m, grown.centre);
  grown.centre.y += (m.height - Capsule.height[m.id]) / 2;
  m.frame.toWorld(grown.centre);
  grown.centre.add(present.centre);
  grown.radius = m.radius;
  grown.halfAxis = m.height / 2 - m.radius;

  const gapTo = (other: number, capsule: PlacedCapsule): number => {
    index.capsules.findContact(capsule, other, contact);
    return contact.distance;
  };
  const others = Array.from({ length: index.listTouching(grown) }, (_, i) => index.capsules.listed(i));
  return others.some((other) => gapTo(other, grown) < Math.min(gapTo(other, present), 0) - ROUNDING);
}
