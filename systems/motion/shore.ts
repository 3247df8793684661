// Finds the shore that a swimmer is making for, and helps the swimmer on to it.

import { BLOCKING } from '../../collision/filter';
import { Hit } from '../../collision/shapes';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import { isGentle } from './floor/slopes';
import { hasHeadroom, isTop, lowerFoot, STEP_PROBE_RADII } from './step-detection';

export enum Shore {
  None = 0,
  /** A slope that can be walked on. */
  Beach = 1,
  /** A wall or a steep slope, whose top is under the surface or low above it. */
  Bank = 2,
}

/** In heights above the surface. A bank this low can be climbed even by a character that cannot step as high. */
const LOW_BANK = 0.25;
/** In heights: how far in a sloping bank may have its top. A hop out of the water goes no further. */
const MAX_SETBACK = 0.9;
/** The search for a top crosses that distance in `STRIDES`, and has some probes to spare for closing in. */
const STRIDES = 4;
const MAX_PROBES = 10;
/** How far above a bank, in radii, the hop out of the water takes the feet. */
const HOP_CLEARANCE = 0.5;

const towards = new Vec3();
const ahead = new Vec3();
const bank = new Hit();

/** Gives a swimmer that is leaving the water beside a bank enough of a hop to land on it. */
export function hopOnToBank(m: Mover): void {
  if (findShore(m) !== Shore.Bank) return;
  m.components.BankHop.active[m.id] = 1;
  const rise = bank.point.y + HOP_CLEARANCE * m.radius - m.position.y;
  if (rise > 0) m.velocity.y = Math.max(m.velocity.y, Math.sqrt(2 * m.gravity * rise));
}

/** The shore that the input presses against. For a bank, `bank` is then its top. */
export function findShore(m: Mover): Shore {
  towards.load(m.components.ShapedInput, m.id);
  towards.y = 0;
  if (!towards.normalize()) return Shore.None;
  towards.x *= STEP_PROBE_RADII * m.radius;
  towards.z *= STEP_PROBE_RADII * m.radius;
  if (!m.probe.sweep(BLOCKING, m.capsule, m.position, towards, bank)) return Shore.None;
  if (isGentle(bank)) return Shore.Beach;
  return findLowTop(m) ? Shore.Bank : Shore.None;
}

/** Feels its way in from the side that `bank` is on, for a top that is low enough. */
function findLowTop(m: Mover): boolean {
  const { position, profile, radius, height } = m;
  const surface = position.y + m.components.MovementMode.immersion[m.id] * height;
  // `lowerFoot` starts a step's height above this point.
  m.floor.point.y = surface + Math.max(LOW_BANK * height - profile.stepHeight, 0);
  towards.x = -bank.normal.x;
  towards.z = -bank.normal.z;
  const side = radius * Math.sqrt(towards.x * towards.x + towards.z * towards.z);
  if (!towards.normalize()) return false;
  const reach = MAX_SETBACK * height;
  let stride = reach / STRIDES;
  let setback = 0;
  for (let probes = 0; probes < MAX_PROBES && setback <= reach; probes++) {
    ahead.x = position.x + towards.x * (side + setback);
    ahead.z = position.z + towards.z * (side + setback);
    const low = lowerFoot(m, BLOCKING, ahead, bank) && bank.point.y > position.y + profile.skin;
    if (low && isTop(m, BLOCKING, bank)) return hasHeadroom(m, BLOCKING, bank.point);
    if (!low && probes === 0) return false;
    // A top that goes on rising is low only at its brink, which a stride may have passed.
    if (!low) stride /= 2;
    setback += low ? stride : -stride;
  }
  return false;
}
