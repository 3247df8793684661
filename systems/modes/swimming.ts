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
/** Below this immersion, swimming upwards would only lift it out of the water. */
const SHALLOW = 0.65;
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
  proposeSteadyMove(m);
}

export function swim(m: Mover): void {
  glide(m, true);
}

/** Gives a swimmer that is leaving the water beside a bank enough of a hop to land on it. */
export function hopOnToBank(m: Mover): void {
  if (!findBank(m)) return;
  const rise = bank.point.y + HOP_CLEARANCE * m.radius - m.position.y;
  if (rise > 0) m.velocity.y = Math.max(m.velocity.y, Math.sqrt(2 * m.gravity * rise));
}

/** Whether the input presses against a wall whose top is within a step of the surface. `bank` is then that top. */
function findBank(m: Mover): boolean {
  const { ShapedInput, MovementMode } = m.components;
  const { id, position, floor } = m;
  towards.load(ShapedInput, id);
  towards.y = 0;
  if (!towards.normalize()) return false;
  towards.x *= STEP_PROBE_RADII * m.radius;
  towards.z *= STEP_PROBE_RADII * m.radius;
  if (!m.probe.sweep(BLOCKING, m.capsule, position, towards, bank) || isGentle(bank)) return false;
  ahead.x = position.x - bank.normal.x * m.radius;
  ahead.z = position.z - bank.normal.z * m.radius;
  floor.point.y = position.y + MovementMode.immersion[id] * m.height;
  return (
    lowerFoot(m, BLOCKING, ahead, bank) &&
    bank.point.y > position.y + m.profile.stepHeight &&
    isTop(m, BLOCKING, bank) &&
    hasHeadroom(m, BLOCKING, bank.point)
  );
}
