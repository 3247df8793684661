// Which colliders a query sees.
import { entityOf, layersOf } from './collider';

let mask: u32 = 0;
let single: i32 = 0;

/** `entity` is the only one to see, or the negative of one to pass through, or zero. */
export function setFilter(layers: u32, entity: i32): void {
  mask = layers;
  single = entity;
}

export function isSeen(collider: usize): bool {
  if (!(layersOf(collider) & mask)) return false;
  return single === 0 || (single > 0 ? i32(entityOf(collider)) === single : i32(entityOf(collider)) !== -single);
}
