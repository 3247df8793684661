// Ties an authority or a client to its world. A game may remove characters, reset the world or dispose of it at any time.
import type { CharacterComponents, CharacterWorld } from 'bitecs-character';
import { PrivateQuery } from '../ecs/internals';
import { WorldWatcher } from '../ecs/world-watcher';

/** An entity with all of these is a character. */
export function definingComponents({ characters: c }: CharacterWorld): object[] {
  return [c.Position, c.Velocity, c.Rotation, c.Capsule, c.FloorState, c.MovementMode, c.Input];
}

export class WorldLink {
  private readonly characters: CharacterComponents;
  private readonly watcher: WorldWatcher;

  /** `forget` gets each removed character at once, before bitECS reuses the id. `forgetAll` follows `resetWorld`. */
  constructor(
    private readonly world: CharacterWorld,
    forget: (eid: number) => void,
    forgetAll: () => void,
  ) {
    this.characters = world.characters;
    this.watcher = new WorldWatcher(world, () => {
      forgetAll();
      if (!this.isLive) return [];
      const characters = new PrivateQuery(world, definingComponents(world), { onRemove: forget });
      return [() => characters.dispose()];
    });
    this.watcher.ensure();
  }

  /** False after `disposeCharacters`, even if the world has been through `withCharacters` again. */
  get isLive(): boolean {
    return this.world.characters === this.characters;
  }

  checkLive(): void {
    if (!this.isLive) throw new TypeError('An authority, a seat or a client cannot be used after disposeCharacters.');
  }

  dispose(): void {
    this.watcher.stop();
  }
}
