// Finds room for a capsule: for spawning, or an "unstick" button.

import { Hit } from '../../collision/shapes';
import { Capsule } from '../../components/capsule';
import { angleOf } from '../../math/angle';
import { lengthOf, Vec3 } from '../../math/vec3';
import type { Mover } from '../../systems/context/mover';
import { findDepenetration } from '../../systems/motion/find-depenetration';
import { between, checkOptions, type Optional } from '../options/checks';
import type { CharacterIndex } from '../runtime/character-index';
import { type CharacterWorld, runtimeOf } from '../runtime/runtime';
import { capsuleOf, checkShape, FILTER_CHECKS, filterOf, type QueryFilter, type QueryShape } from './queries';

export interface FreePositionOptions extends QueryFilter {
  /** How many metres from the capsule to search. The default is 5. */
  maxDistance?: number | undefined;
}

/** Each shell of trial places is this much wider than the last, so that a long search stays short. */
const GROWTH = 1.25;
const DIRECTIONS = 64;

/** Spread evenly over a sphere, from the top down, by steps of the golden angle. */
const directions = Array.from({ length: DIRECTIONS }, (_, i) => {
  const y = 1 - (2 * i) / (DIRECTIONS - 1);
  const { cos, sin } = angleOf(i * Math.PI * (3 - Math.sqrt(5)));
  return new Vec3().from([cos * Math.sqrt(1 - y * y), y, sin * Math.sqrt(1 - y * y)]);
});

/** How many times a trial place is pushed out of characters before the search moves on. */
const MAX_PUSHES = 4;
/** In skins. A push goes this much further than it has to, so that rounding leaves no overlap. */
const OVERSHOOT = 0.05;

const depenetration = new Vec3();
const contact = new Hit();

/**
 * The nearest place at which a capsule is clear by a skin of every collider, and of any `characters`, or null.
 * Where depenetration is not enough, the search tries places further and further away, which may be beyond a wall.
 */
export function findFreePosition(
  world: CharacterWorld,
  capsule: Optional<QueryShape> & Pick<QueryShape, 'position'>,
  options: FreePositionOptions = {},
): [number, number, number] | null {
  const { spareMover: m, characterIndex } = runtimeOf(world);
  const shape = {
    ...capsule,
    position: capsule?.position,
    up: capsule?.up,
    radius: capsule?.radius ?? Capsule.fields.radius.initial,
    height: capsule?.height ?? Capsule.fields.height.initial,
  };
  checkShape(shape);
  checkOptions('findFreePosition', options, { ...FILTER_CHECKS, maxDistance: between(0, 1e4) });

  const wanted = new Vec3().from(shape.up ?? [0, 1, 0]);
  wanted.normalize();
  m.loadCapsule(shape, wanted);
  m.frame.toLocal(wanted.from(shape.position));
  const filter = filterOf(options);
  const pushOut = (): boolean => {
    for (let pushes = 0; pushes <= MAX_PUSHES && findDepenetration(m, filter, depenetration); pushes++) {
      m.position.add(depenetration);
      if (!options.characters || !leaveDeepestCharacter(m, characterIndex, options)) return true;
    }
    return false;
  };
  const found = search(m, pushOut, wanted, options.maxDistance ?? 5);
  if (found) m.frame.toWorld(found);
  return found?.toArray() ?? null;
}

/** Pushes the mover out of the character that it overlaps most. False if there is no overlap. */
function leaveDeepestCharacter(m: Mover, index: CharacterIndex, filter: QueryFilter): boolean {
  const { frame, radius, height, profile } = m;
  const { point: feet, normal } = contact;
  feet.copy(m.position);
  frame.toWorld(feet);
  const capsule = capsuleOf({ position: feet.toArray(), radius, height, up: frame.up.toArray() }, filter);
  capsule.radius += profile.skin;
  if (index.listTouching(capsule) === 0) return false;
  index.capsules.findContact(capsule, index.capsules.listed(0), contact);
  frame.toLocal(normal);
  const depth = OVERSHOOT * profile.skin - contact.distance;
  m.position.add(depenetration.from(normal.toArray().map((part) => part * depth)));
  return true;
}

/** `pushOut` moves the mover from a trial place to a free one nearby, if it can. */
function search(m: Mover, pushOut: () => boolean, wanted: Vec3, maxDistance: number): Vec3 | null {
  const offset = new Vec3();
  let best: Vec3 | null = null;
  let nearest = maxDistance;
  for (let shell = 0; shell <= nearest; shell = Math.max(shell * GROWTH, shell + m.radius / 2)) {
    for (const { x, y, z } of shell === 0 ? directions.slice(0, 1) : directions) {
      m.position.from([wanted.x + x * shell, wanted.y + y * shell, wanted.z + z * shell]);
      if (!pushOut()) continue;
      offset.copy(m.position);
      offset.subtract(wanted);
      const distance = lengthOf(offset);
      if (best ? distance >= nearest : distance > nearest) continue;
      nearest = distance;
      best = new Vec3();
      best.copy(m.position);
    }
  }
  return best;
}
