// bitecs-character/rapier: lets Rapier's bodies block, carry and be pushed by characters.

import { hasComponent } from 'bitecs';
import { type CharacterWorld, type ColliderSettings, observeTicks } from 'bitecs-character';
import { callable, checkOptions } from '../options/checks';
import { Mirror } from './mirror';
import { Pusher } from './push';
import type { RapierCollider, RapierWorld } from './types';

export interface RapierOptions<Collider> {
  /** Settings for a collider's mirror, or false to leave it out, as for a level that characters have already. */
  mirror?: ((collider: Collider) => ColliderSettings | boolean | undefined) | undefined;
}

export interface RapierLink<Collider> {
  /** Rapier's collider behind an entity that an event or `FloorState` names. */
  colliderOf(eid: number): Collider | undefined;
  /** Removes the mirrors, and stops following Rapier. */
  unlink(): void;
}

/**
 * Mirrors Rapier's colliders as entities before every tick, and hands the tick's pushes to Rapier after it.
 * The game goes on stepping both worlds itself.
 */
export function linkRapier<Collider extends RapierCollider>(
  world: CharacterWorld,
  physics: RapierWorld<Collider>,
  options: RapierOptions<Collider> = {},
): RapierLink<Collider> {
  if (typeof physics?.forEachCollider !== 'function')
    throw new TypeError("linkRapier needs one of Rapier's 3D worlds.");
  checkOptions('linkRapier', options, { mirror: callable });
  const { mirror: choose } = options;
  const tag = {};
  const byHandle = new Map<number, Mirror>();
  const byEntity = new Map<number, Collider>();

  function create(collider: Collider): void {
    const choice = choose?.(collider) ?? true;
    const mirror = new Mirror(world, collider, choice === true ? {} : choice, tag);
    byHandle.set(collider.handle, mirror);
    for (const eid of mirror.eids) byEntity.set(eid, collider);
  }

  function destroy(mirror: Mirror): void {
    byHandle.delete(mirror.collider.handle);
    for (const eid of mirror.eids) byEntity.delete(eid);
    mirror.destroy();
  }

  function mirrorAll(): void {
    // Collected first, because Rapier's callback would swallow an error.
    const colliders: Collider[] = [];
    physics.forEachCollider((collider) => colliders.push(collider));
    const solid = colliders.filter(
      (collider) => !collider.isSensor() && collider.isEnabled() && collider.parent()?.isEnabled() !== false,
    );
    for (const collider of solid) {
      const mirror = byHandle.get(collider.handle);
      if (mirror) mirror.seen = mirror.isCurrent();
    }
    for (const mirror of byHandle.values()) {
      if (mirror.seen) mirror.follow();
      else destroy(mirror);
    }
    for (const collider of solid) if (!byHandle.has(collider.handle)) create(collider);
    for (const mirror of byHandle.values()) mirror.seen = false;
  }

  const pusher = new Pusher(world, physics, (eid) => byEntity.get(eid)?.parent());
  const stop = observeTicks(world, { before: mirrorAll, after: (firstEvent) => pusher.pushAll(firstEvent) });
  return {
    colliderOf: (eid) => (hasComponent(world, eid, tag) ? byEntity.get(eid) : undefined),
    unlink() {
      stop();
      for (const mirror of byHandle.values()) destroy(mirror);
    },
  };
}
