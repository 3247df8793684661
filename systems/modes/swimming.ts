import { BLOCKING } from '../../collision/filter';
import { Hit } from '../../collision/shapes';
import { Vec3 } from '../../math/vec3';
import type { Character, Mover } from '../context/mover';
import { calcVelocity, VelocityRules } from '../motion/calc-velocity';
import { isGentle } from '../motion/floor/slopes';
import { glide, proposeSteadyMove } from '../motion/glide';
import { hasHeadroom, isTop, lowerFoot, STEP_PROBE_RADII } from '../motion/step-detection';

/** The share of the swimming speed above which a buoyant swimmer's rise is damped. */
const SURFACING = 0.33;
/** Below this immersion, upward input would only lift a swimmer out of the water. */
const SHALLOW = 0.65;
/**
 * The immersion at which a swimmer with upward input treads water. Above `SHALLOW`, so that the input keeps its effect.
 */
const TREADING = 0.67;
/** Seconds: the time constant with which a swimmer eases up to `TREADING`. */
const TREADING_EASE = 0.1;
/** In heights above the surface. A bank this low can be climbed even by a character that cannot step as high. */
const LOW_BANK = 0.25;
/** The cosine of 40 degrees. A hop out of the water would not clear a flatter slope that cannot be walked on. */
const FLATTEST_BANK = 0.77;
/** How far above a bank, in radii, the hop out of the water takes the feet. */
const HOP_CLEARANCE = 0.5;

const water = new VelocityRules();
const towards = new Vec3();
const ahead = new Vec3();
const bank = new Hit();

export function proposeSwim(m: Character): void {
  const { velocity: v, profile, id } = m;
  const immersion = m.components.MovementMode.immersion[id];
  water.speedLimit = profile.swimSpeed;
  water.maxAcceleration = profile.acceleration;
  water.takeInput(m);
  const atBank = immersion < 1 && findBank(m.toMover());
  if (atBank) water.acceleration.y = profile.acceleration;
  const surfacing = SURFACING * profile.swimSpeed;
  if (profile.buoyancy > 0 && v.y > surfacing) v.y = Math.max(surfacing, v.y * immersion * immersion);
  else if (immersion < SHALLOW && !atBank && water.acceleration.y > 0) water.acceleration.y = 0;

  water.friction = water.drag = (immersion * profile.fluidFriction) / 2;
  water.deceleration = profile.fluidBrakingDeceleration;
  const lift = profile.buoyancy * immersion - 1;
  const drift = Math.min(v.y * Math.sign(lift), surfacing);
  calcVelocity(m, water);
  // Braking is stronger than buoyancy, and would hold an idle swimmer at any depth.
  if (drift > Math.abs(v.y) && m.overrides === 0 && water.acceleration.isZero()) v.y = drift * Math.sign(lift);
  v.y += m.gravity * m.seconds * lift;
  if (immersion < 1 && !atBank && m.components.ShapedInput.y[id] > 0) treadWater(m);
  proposeSteadyMove(m);
}

/** Ends a rise just short of leaving the water, from which the swimmer would only fall back. */
function treadWater({ components: { MovementMode, Capsule }, id, velocity, seconds }: Character): void {
  const room = Math.max(MovementMode.immersion[id] - TREADING, 0) * Capsule.height[id];
  velocity.y = Math.min(velocity.y, room / Math.max(seconds, TREADING_EASE));
}

export function swim(m: Mover): void {
  // A steep bank would lift a swimmer out of the water, only for it to fall back.
  glide(m, true, m.components.MovementMode.immersion[m.id] >= 1);
}

/** Gives a swimmer that is leaving the water beside a bank enough of a hop to land on it. */
export function hopOnToBank(m: Mover): void {
  if (!findBank(m)) return;
  m.components.BankHop.active[m.id] = 1;
  const rise = bank.point.y + HOP_CLEARANCE * m.radius - m.position.y;
  if (rise > 0) m.velocity.y = Math.max(m.velocity.y, Math.sqrt(2 * m.gravity * rise));
}

/** Whether the input presses against a wall whose top is under the surface or low above it. `bank` is then that top. */
function findBank(m: Mover): boolean {
  const { ShapedInput, MovementMode } = m.components;
  const { id, position, floor } = m;
  towards.load(ShapedInput, id);
  towards.y = 0;
  if (!towards.normalize()) return false;
  towards.x *= STEP_PROBE_RADII * m.radius;
  towards.z *= STEP_PROBE_RADII * m.radius;
  if (!m.probe.sweep(BLOCKING, m.capsule, position, towards, bank) || isGentle(bank)) return false;
  // `lowerFoot` starts a step's height above this point.
  floor.point.y =
    position.y + MovementMode.immersion[id] * m.height + Math.max(LOW_BANK * m.height - m.profile.stepHeight, 0);
  const { x, y, z } = bank.normal;
  const slopes = !bank.onEdge && y > 0 && y <= FLATTEST_BANK;
  const setBack = slopes ? ((floor.point.y + m.profile.stepHeight - bank.point.y) * y) / (1 - y * y) : 0;
  ahead.x = position.x - x * m.radius;
  ahead.z = position.z - z * m.radius;
  if (hasTopAhead(m)) return true;
  // A sloping bank has its top further in.
  ahead.x -= x * setBack;
  ahead.z -= z * setBack;
  return setBack > 0 && hasTopAhead(m);
}

/** Whether there is a top to stand on at `ahead`. `bank` is then that top. */
function hasTopAhead(m: Mover): boolean {
  const { position } = m;
  return (
    lowerFoot(m, BLOCKING, ahead, bank) &&
    bank.point.y > position.y + m.profile.skin &&
    isTop(m, BLOCKING, bank) &&
    hasHeadroom(m, BLOCKING, bank.point)
  );
}
