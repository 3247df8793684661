import { Vec3 } from '../../math/vec3';
import type { Character, Mover } from '../context/mover';
import { calcVelocity, VelocityRules } from '../motion/calc-velocity';
import { glide, proposeSteadyMove } from '../motion/glide';
import { findWaterVelocity, swimsAtSurface } from '../motion/immersion';
import { findShore, Shore } from '../motion/shore';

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

const water = new VelocityRules();
const tide = new Vec3();

/** At the surface, the vertical velocity is updated relative to the water, which may be draining or rising. */
export function proposeSwim(m: Character): void {
  if (swimsAtSurface(m)) findWaterVelocity(m.toMover(), tide);
  else tide.clear();
  m.velocity.y -= tide.y;
  updateVelocity(m);
  m.velocity.y += tide.y;
  proposeSteadyMove(m);
}

function updateVelocity(m: Character): void {
  const { velocity: v, profile, id } = m;
  const immersion = m.components.MovementMode.immersion[id];
  water.speedLimit = profile.swimSpeed;
  water.maxAcceleration = profile.acceleration;
  water.takeInput(m);
  const shore = immersion < 1 ? findShore(m.toMover()) : Shore.None;
  const atBank = shore === Shore.Bank;
  if (atBank) water.acceleration.y = profile.acceleration;
  const surfacing = SURFACING * profile.swimSpeed;
  if (profile.buoyancy > 0 && v.y > surfacing) v.y = Math.max(surfacing, v.y * immersion * immersion);
  else if (immersion < SHALLOW && !atBank && water.acceleration.y > 0) water.acceleration.y = 0;

  water.friction = water.drag = (immersion * profile.fluidFriction) / 2;
  water.deceleration = profile.fluidBrakingDeceleration;
  // A beach bears the weight that the water does not, which would stall a slow swimmer short of wading.
  const lift = Math.max(profile.buoyancy * immersion - 1, shore === Shore.Beach ? 0 : -1);
  const drift = Math.min(v.y * Math.sign(lift), surfacing);
  calcVelocity(m, water);
  // Braking is stronger than buoyancy, and would hold an idle swimmer at any depth.
  if (drift > Math.abs(v.y) && m.overrides === 0 && water.acceleration.isZero()) v.y = drift * Math.sign(lift);
  v.y += m.gravity * m.seconds * lift;
  if (immersion < 1 && !atBank && m.components.ShapedInput.y[id] > 0) treadWater(m);
}

/** Ends a rise just short of leaving the water, from which the swimmer would only fall back. */
function treadWater({ components: { MovementMode, Capsule }, id, velocity, seconds }: Character): void {
  const room = Math.max(MovementMode.immersion[id] - TREADING, 0) * Capsule.height[id];
  velocity.y = Math.min(velocity.y, room / Math.max(seconds, TREADING_EASE));
}

export function swim(m: Mover): void {
  glide(m, true);
}
