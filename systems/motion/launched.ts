// Root motion replaces the horizontal velocity, so the sideways part of a launch is remembered and added back.

import { Vec3 } from '../../math/vec3';
import type { Character } from '../context/mover';

const launched = new Vec3();
const other = new Vec3();

/** `gain` is the launch, in the character's own frame. */
export function keepLaunch({ components: { Launched }, id, frame }: Character, gain: Vec3, replaces: boolean): void {
  launched.copy(gain);
  launched.y = 0;
  frame.toWorld(launched);
  other.load(Launched, id);
  if (!replaces) launched.add(other);
  launched.store(Launched, id);
}

export function addLaunch({ components: { Launched }, id, frame }: Character, velocity: Vec3): void {
  launched.load(Launched, id);
  frame.toLocal(launched);
  velocity.add(launched);
}

/** Takes from the launch what runs into the wall in `Contacts`. */
export function deflectLaunch({ components: { Launched, Contacts }, id }: Character): void {
  launched.load(Launched, id);
  other.x = Contacts.wallNormalX[id];
  other.y = Contacts.wallNormalY[id];
  other.z = Contacts.wallNormalZ[id];
  if (!launched.opposes(other)) return;
  launched.flatten(other);
  launched.store(Launched, id);
}
