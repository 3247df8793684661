import { EventType } from '../../components/events';
import { Vec3 } from '../../math/vec3';
import { MotionOverride } from '../context/motion-override';
import type { Character, Mover } from '../context/mover';
import { footSpeedOf } from '../context/speed-limit';
import { calcVelocity, VelocityRules } from '../motion/calc-velocity';
import { land } from '../motion/change-mode';
import { glide } from '../motion/glide';
import { scaleFallGravity } from '../motion/jump';
import { spendLaunch } from '../motion/launched';
import { catchUpWithBase } from '../motion/platform/carry';
import { toBaseFrame, toWorldFrame } from '../motion/platform/inherited';
import { emit } from '../motion/report';
import { slide } from '../motion/slide';

/** Seconds. An apex nearer than this to either end of a sub-step is not worth a sub-step of its own. */
const MIN_SPLIT = 1e-6;

/** After this many e-foldings nothing is left of an inherited velocity. */
const GONE = 40;
/** How often the series in `fadeInherited` is squared. Ten make its exponent small enough for four terms. */
const SQUARINGS = 10;

/** The least air control during a hop out of the water, which has to end over the bank. */
const HOP_CONTROL = 0.35;

/** Metres a second at which a slide down a slope is under way. */
const SLIDING_SPEED = 0.3;
/** In skins. A shorter move may stay within the tolerance of the slope that it slides on, and so have no hit. */
const CREEP = 0.2;

const air = new VelocityRules();
air.horizontal = true;
const before = new Vec3();
const slope = new Vec3();
const inherited = new Vec3();

/** Updates the velocity by air control and gravity, and proposes the move that integrates it exactly. @flatten */
export function proposeFall(m: Character): void {
  const { velocity, move, profile, id } = m;
  const { MovementMode, TickState, JumpArc } = m.components;
  toBaseFrame(m, velocity);
  m.constrain(velocity);
  scaleFallGravity(m);
  if (velocity.y <= 0) JumpArc.rising[id] = 0;
  const toApex = MovementMode.holdLeft[id] + velocity.y / m.gravity;
  TickState.rising[id] = velocity.y > 0 ? 1 : 0;
  // The sub-step ends at the apex, so that a ceiling just below the apex is still met.
  const splits = m.maySplit && velocity.y > 0 && toApex > MIN_SPLIT && toApex < m.seconds - MIN_SPLIT;
  if (splits) m.seconds = toApex;
  const { seconds } = m;

  before.copy(velocity);
  velocity.y = 0;
  steer(m);
  const held = Math.min(MovementMode.holdLeft[id], seconds);
  // A base that was rising does not make a long fall any slower.
  const fastest = profile.terminalSpeed + Math.max(m.components.Inherited.y[id], 0);
  velocity.y = splits ? 0 : Math.max(before.y - m.gravity * (seconds - held), -fastest);
  toWorldFrame(m, before);
  if (profile.inheritedHalfLife !== null) fadeInherited(m);
  toWorldFrame(m, velocity);
  move.x = ((before.x + velocity.x) / 2) * seconds;
  move.y = before.y * held + ((before.y + velocity.y) / 2) * (seconds - held);
  move.z = ((before.z + velocity.z) / 2) * seconds;
  m.constrain(velocity);
  m.constrain(move);
  before.negate();
  before.add(velocity);
  before.store(m.components.VelocityGain, id);
}

function fadeInherited({ components: { Inherited }, id, profile, seconds }: Character): void {
  // 2 to the power of minus x, by a short series and repeated squaring, because engines disagree on Math.pow.
  const x = Math.min((Math.LN2 * seconds) / (profile.inheritedHalfLife as number), GONE) / (1 << SQUARINGS);
  let kept = 1 - x * (1 - (x / 2) * (1 - (x / 3) * (1 - x / 4)));
  for (let i = 0; i < SQUARINGS; i++) kept *= kept;
  inherited.load(Inherited, id);
  inherited.x *= kept;
  inherited.y *= kept;
  inherited.z *= kept;
  inherited.store(Inherited, id);
}

function steer(m: Character): void {
  const { velocity, profile } = m;
  const { acceleration } = air;
  const slow = velocity.x * velocity.x + velocity.z * velocity.z < profile.airBoostSpeed * profile.airBoostSpeed;
  const own = slow && profile.airBoost > 0 ? Math.min(profile.airControl * profile.airBoost, 1) : profile.airControl;
  const control = m.components.BankHop.active[m.id] === 0 ? own : Math.max(own, HOP_CONTROL);
  air.speedLimit = footSpeedOf(m.components, m.id, profile);
  air.maxAcceleration = profile.acceleration * control;
  air.takeInput(m);
  const slides = findSlope(m);
  if (slides) steerOnSlope(acceleration);
  air.friction = profile.airFriction;
  air.deceleration = profile.airBrakingDeceleration;
  calcVelocity(m, air);
  // A path request may not brake the slide any more than input may.
  if (slides && (m.overrides & MotionOverride.Requested) !== 0) restoreDownhill(velocity, before);
}

/** Keeps root motion from braking a slide down a steep face, to which the character would cling. */
export function keepSliding(m: Character, replaced: Vec3): void {
  if (replaced.y <= 0 && findSlope(m)) restoreDownhill(m.velocity, replaced);
}

function restoreDownhill(velocity: Vec3, former: Vec3): void {
  const lost = Math.max(former.x * slope.x + former.z * slope.z - velocity.x * slope.x - velocity.z * slope.z, 0);
  velocity.x += slope.x * lost;
  velocity.z += slope.z * lost;
}

/** Takes the uphill part from the steering. Until a slide is under way the sideways part goes too, as a wall may turn it uphill. */
function steerOnSlope(acceleration: Vec3): void {
  if (before.x * before.x + before.y * before.y + before.z * before.z < SLIDING_SPEED * SLIDING_SPEED) {
    const downhill = Math.max(acceleration.x * slope.x + acceleration.z * slope.z, 0);
    acceleration.x = slope.x * downhill;
    acceleration.z = slope.z * downhill;
  } else if (acceleration.opposes(slope)) {
    acceleration.flatten(slope);
  }
}

/** Whether the foot is sliding down something. A gentle rim that has refused a landing counts as a steep face. */
function isOnSlope({ components: { FloorState, Velocity }, id }: Character): boolean {
  return FloorState.hit[id] !== 0 && (FloorState.walkable[id] === 0 || Velocity.y[id] <= 0);
}

/** Sets `slope` to the way down a steep face that the foot is sliding on. Steering uphill would cling to the face. */
function findSlope(m: Character): boolean {
  if (!isOnSlope(m)) return false;
  const { FloorState } = m.components;
  const { id } = m;
  slope.x = FloorState.normalX[id];
  slope.z = FloorState.normalZ[id];
  return slope.normalize();
}

function creeps({ move, profile }: Mover): boolean {
  return Math.abs(move.x) + Math.abs(move.y) + Math.abs(move.z) < CREEP * profile.skin;
}

/** A shove lifts a character clear of the head that it slides on, so the move may have no hit. */
function isShovedOffHead({ overrides, floor }: Mover): boolean {
  return floor.onCharacter && (overrides & MotionOverride.Shoved) !== 0;
}

/** @flatten */
export function fall(m: Mover, fetched: number): void {
  const { id, velocity } = m;
  const { MovementMode, FloorState, Contacts, TickState } = m.components;
  const onSlope = isOnSlope(m);
  if (!(onSlope && (creeps(m) || isShovedOffHead(m))))
    FloorState.hit[id] = FloorState.walkable[id] = FloorState.collider[id] = 0;
  // A fall turns no speed into height, so the first step on the way would stop a `moveTo`.
  const climbs = (m.overrides & MotionOverride.MovesTo) !== 0 && m.move.y > 0;
  if (climbs) glide(m, true);
  const landed = !climbs && slide(m, fetched, onSlope);

  spendLaunch(m);
  const spent = landed ? (1 - m.left) * m.seconds : m.seconds;
  MovementMode.bufferLeft[id] = Math.max(MovementMode.bufferLeft[id] - spent, 0);
  MovementMode.coyoteLeft[id] = Math.max(MovementMode.coyoteLeft[id] - spent, 0);
  // A held jump would cling to a ceiling.
  MovementMode.holdLeft[id] = Contacts.onCeiling[id] ? 0 : Math.max(MovementMode.holdLeft[id] - spent, 0);
  if (landed) {
    land(m);
    m.endEarly();
    catchUpWithBase(m);
  } else if (TickState.rising[id] !== 0 && velocity.y <= m.components.Inherited.y[id]) {
    emit(m, EventType.Apex, 0, m.position, velocity);
  }
}
