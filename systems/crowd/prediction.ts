// What a character is about to do in this tick, as far as its neighbours need to know.

import { FIRST_CUSTOM_MODE, isOnFoot, isOnGround, Mode } from '../../components/movement-mode';
import type { Vec3 } from '../../math/vec3';
import { MotionOverride } from '../context/motion-override';
import type { Character } from '../context/mover';
import { topSpeedOf } from '../context/speed-limit';
import { scaleFallGravity } from '../motion/jump';

/** The displacement over the whole tick, from the move that the mode has proposed for the first sub-step. */
export function predictMove(m: Character, mode: number, out: Vec3): void {
  const { components: c, id, velocity } = m;
  out.load(c.ProposedMove, id);
  // A game's own mode proposes nothing.
  const rest = mode >= FIRST_CUSTOM_MODE ? c.TickState.duration[id] : c.TickState.timeLeft[id];
  if (rest === 0) return;
  // The later sub-steps pay back their share of what a base has carried the character early.
  if (!isOnGround(mode) && c.TickState.borrows[id] !== 0) {
    out.x -= (c.BorrowedMove.x[id] * rest) / c.TickState.duration[id];
    out.y -= (c.BorrowedMove.y[id] * rest) / c.TickState.duration[id];
    out.z -= (c.BorrowedMove.z[id] * rest) / c.TickState.duration[id];
  }
  if (mode === Mode.Falling) scaleFallGravity(m);
  const pace = isOnGround(mode) ? rest / m.seconds : 0;
  out.x += pace === 0 ? velocity.x * rest : out.x * pace;
  out.y += pace === 0 ? (velocity.y - (mode === Mode.Falling ? (m.gravity * rest) / 2 : 0)) * rest : 0;
  out.z += pace === 0 ? velocity.z * rest : out.z * pace;
}

/** The displacement that the character's input, path or root motion asks for, if nothing were in the way. @inline */
export function findIntent(m: Character, mode: number, out: Vec3): void {
  const { components: c, id, profile } = m;
  const speed = topSpeedOf(c, id, profile);
  out.x = c.ShapedInput.x[id] * speed;
  out.y = c.ShapedInput.y[id] * speed;
  out.z = c.ShapedInput.z[id] * speed;
  if (m.overrides !== 0) overrideIntent(m, mode, out);
  const seconds = c.TickState.duration[id];
  out.x *= seconds;
  out.y *= seconds;
  out.z *= seconds;
}

function overrideIntent({ components: c, id, overrides, profile }: Character, mode: number, out: Vec3): void {
  if ((overrides & MotionOverride.Override) !== 0) {
    out.load(c.OverrideVelocity, id);
  } else if ((overrides & MotionOverride.Requested) !== 0 && out.isZero() && c.PendingPath.distance[id] > 0) {
    out.load(c.PathVelocity, id);
    if (isOnFoot(mode)) out.y = 0;
    const asked = Math.sqrt(out.x * out.x + out.y * out.y + out.z * out.z);
    const speed = Math.min(c.PendingPath.fullSpeed[id] === 0 ? asked : Infinity, topSpeedOf(c, id, profile));
    const stretch = asked > 0 ? speed / asked : 0;
    out.x *= stretch;
    out.y *= stretch;
    out.z *= stretch;
  }
}

/** Whether a character whose profile has `avoidance` steers in this tick. */
export function isAvoiding({ overrides }: Character, mode: number, intent: Vec3): boolean {
  return isOnGround(mode) && !intent.isZero() && (overrides & MotionOverride.Override) === 0;
}
