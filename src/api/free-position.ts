// Finds room for a capsule: for spawning, or an "unstick" button.

import { vec3 } from 'gl-matrix';
import type { Filter } from '../../collision/filter';
import { Capsule } from '../../components/capsule';
import { angleOf } from '../../math/angle';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../../systems/context/mover';
import { findDepenetration } from '../../systems/motion/depenetrate';
import { between, checkOptions, type Optional } from '../options/checks';
import { type CharacterWorld, runtimeOf } from '../runtime/runtime';
import { checkShape, FILTER_CHECKS, filterOf, type QueryFilter, type QueryShape } from './queries';

export interface FreePositionOptions extends QueryFilter {
  /** Metres. The default is 5. */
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

const depenetration = new Vec3();

/**
 * The nearest place at which a capsule is clear of every collider by a skin, or null.
 * Where pushing it out is not enough, it tries places further and further away, which may be beyond a wall.
 */
export function findFreePosition(
  world: CharacterWorld,
  capsule: Optional<QueryShape> & Pick<QueryShape, 'position'>,
  options: FreePositionOptions = {},
): [number, number, number] | null {
  const { spareMover: m } = runtimeOf(world);
  const shape = {
    ...capsule,
    radius: capsule?.radius ?? Capsule.fields.radius.initial,
    height: capsule?.height ?? Capsule.fields.height.initial,
  };
  checkShape(shape);
  checkOptions('findFreePosition', options, { ...FILTER_CHECKS, maxDistance: between(0, 1e4) });

  const wanted = new Vec3().from(shape.up ?? [0, 1, 0]);
  wanted.normalize();
  m.loadCapsule(shape, wanted);
  m.frame.toLocal(wanted.from(shape.position));
  const found = search(m, filterOf(options), wanted, options.maxDistance ?? 5);
  if (found) m.frame.toWorld(found);
  return found?.toArray() ?? null;
}

function search(m: Mover, filter: Filter, wanted: Vec3, maxDistance: number): Vec3 | null {
  let best: Vec3 | null = null;
  let least = maxDistance;
  for (let shell = 0; shell <= least; shell = Math.max(shell * GROWTH, shell + m.radius / 2)) {
    for (const { x, y, z } of shell === 0 ? directions.slice(0, 1) : directions) {
      m.position.from([wanted.x + x * shell, wanted.y + y * shell, wanted.z + z * shell]);
      if (!findDepenetration(m, filter, depenetration)) continue;
      depenetration.add(m.position);
      const distance = vec3.distance(depenetration.toArray(), wanted.toArray());
      if (best ? distance >= least : distance > least) continue;
      least = distance;
      best = new Vec3();
      best.copy(depenetration);
    }
  }
  return best;
}
