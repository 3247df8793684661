import { Hit } from '../../collision/probe';
import { Vec3 } from '../../collision/vec3';
import type { Mover } from './mover';
import { findTop, hasHeadroom, isWithinStep, lowerFoot, STRIDE } from './tops';

/** Slops by which the look ahead goes further into the obstacle, so that even the shortest move finds it. */
const NUDGE = 2;

const ahead = new Vec3();
const up = new Vec3();
const top = new Hit();
const overhead = new Hit();

/**
 * Lifts a walker that `m.hit` blocks just high enough to make the next stride of `step` over it.
 * It does not move forward, so stepping adds no distance. False, with nothing changed, if this is no step.
 */
export function stepUp(m: Mover, step: Vec3): boolean {
  const { position, hit, body } = m;
  if (!isWithinStep(m, hit.point)) return false;

  const share = Math.min(1, (STRIDE * m.radius) / Math.sqrt(step.x * step.x + step.z * step.z));
  ahead.x = position.x + step.x * share - hit.normal.x * NUDGE * body.slop;
  ahead.z = position.z + step.z * share - hit.normal.z * NUDGE * body.slop;
  if (!lowerFoot(m, ahead, top) || ahead.y <= position.y) return false;
  if (!findTop(m, top) || !hasHeadroom(m, top.point)) return false;

  up.clear();
  up.y = ahead.y - position.y;
  m.constrain(up);
  if (up.y <= 0 || m.probe.sweep(body, position, up, overhead)) return false;
  position.add(up);
  return true;
}
