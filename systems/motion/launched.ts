// Root motion replaces the horizontal velocity, so the sideways part of a launch is remembered and added back.

import { Vec3 } from '../../math/vec3';
import { MotionOverride } from '../context/motion-override';
import type { Character } from '../context/mover';
import { toBaseFrame } from './platform/inherited';

const launched = new Vec3();
const other = new Vec3();

/** Remembers the sideways part of a launch. `gain` is in the character's own frame. */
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

/** After a falling character's move: takes from the launch what a wall, braking or steering has taken from the velocity. */
export function spendLaunch(m: Character): void {
  const { Launched, Contacts } = m.components;
  launched.load(Launched, m.id);
  if (launched.isZero()) return;
  if (Contacts.onWall[m.id] !== 0) deflect(m);
  if ((m.overrides & MotionOverride.Animated) === 0) limitToVelocity(m);
  launched.store(Launched, m.id);
}

function deflect({ components: { Contacts }, id }: Character): void {
  other.x = Contacts.wallNormalX[id];
  other.y = Contacts.wallNormalY[id];
  other.z = Contacts.wallNormalZ[id];
  if (launched.opposes(other)) launched.flatten(other);
}

function limitToVelocity(m: Character): void {
  const { x, y, z } = launched;
  other.copy(m.velocity);
  toBaseFrame(m, other);
  m.frame.toWorld(other);
  const share = (other.x * x + other.y * y + other.z * z) / (x * x + y * y + z * z);
  const kept = share > 0 ? Math.min(share, 1) : 0;
  launched.x *= kept;
  launched.y *= kept;
  launched.z *= kept;
}
