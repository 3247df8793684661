/** What is in use just now. A system that nothing needs is skipped, so a game pays only for what it uses. */
export const Feature = {
  Always: 1,
  // Of the whole world.
  /** Moving colliders or conveyors. */
  Bases: 2,
  Volumes: 4,
  /** A volume has come, gone or moved since the last tick. */
  VolumesChanged: 8,
  MoveEvents: 16,
  // Of some character in the chunk.
  Gravity: 32,
  Arrivals: 64,
  Forces: 128,
  Crouching: 256,
} as const;

/** What is the same for every character in a tick. */
export class Tick {
  seconds = 0;
  /** `Feature` bits. */
  features = 0;
  /** Changes whenever a collider comes or goes. Never zero. */
  version = 1;
}
