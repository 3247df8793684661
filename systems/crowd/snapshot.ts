// Describes each character to the kernel as an agent: where it began the tick, and how it proposes to move.

import * as agent from '../../collision/agent-layout';
import type { Agents } from '../../collision/agents';
import { rowOf } from '../../collision/agents';
import { BLOCKING } from '../../collision/filter';
import { Hit } from '../../collision/shapes';
import { WallMemory } from '../../components/crowding';
import { isOnGround, Mode } from '../../components/movement-mode';
import { Carry, CrowdRole } from '../../components/tick-state';
import { Vec3 } from '../../math/vec3';
import { MotionOverride } from '../context/motion-override';
import type { Character, Mover } from '../context/mover';
import type { Simulation } from '../context/simulation';
import { Feature } from '../context/tick';
import { isFrozen } from '../context/time-scale';
import { isPropped } from '../motion/floor/find-floor';
import { isGentle } from '../motion/floor/slopes';
import { isBeyondBorder } from '../motion/nav-cross';
import { loadBorrowed } from '../motion/platform/borrow';
import { followFloor } from '../motion/step-slide';
import { ridesCharacter } from './heads';
import { keepLeavingPile, keepTrapped, keepTruce } from './pile';
import { findIntent, isAvoiding, predictMove } from './prediction';
import { traitsUnderSources } from './traits';

/** Metres a second, and metres in a tick. A character whose own move is beyond both is fast. */
const FAST_SPEED = 16;
const FAST_MOVE = 0.25;
/**
 * Metres a second, and metres in a tick:
 * the most motion that an agent's contacts cover, so that a bullet has no more contacts than a runner.
 */
const COVERED_SPEED = 30;
const COVERED_MOVE = 0.5;
/** A character that proposes less than this share of its intent is stalled. */
const STALLED_SHARE = 0.5;
/** A character is slow if it gains more than this share of its speed in a tick. */
const QUICK_START = 0.2;
/** In radii. A wall further away than this is forgotten. */
const WALL_REACH = 0.25;
/** In radii. A character on heads looks this much further, or a short tick would lose the head that a long one found. */
const PROP_REACH = 1;

const centre = new Vec3();
const trusted = new Vec3();
const wish = new Vec3();
const intent = new Vec3();
const vector = new Vec3();
const hit = new Hit();

/** @flatten */
export function snapshotSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { agents, kernel } = sim.probe;
  const { members } = agents;
  const everyone = (sim.features & Feature.Avoidance) !== 0;
  for (let i = begin; i < end; i++) {
    const isMember = everyone || sim.profileOf(ids[i]).characterCollision;
    members[i] = isMember ? ids[i] : 0;
    if (isMember) describe(sim.select(ids[i]), agents, sim.sources);
  }
  kernel.placeMembers(begin, end);
}

/** @inline */
function describe(m: Character, agents: Agents, sources: Simulation['sources']): void {
  const { components: c, id, profile } = m;
  const { Crowding } = c;
  const mode = c.MovementMode.mode[id];
  centre.x = c.Position.x[id];
  centre.y = c.Position.y[id] + c.Capsule.height[id] / 2;
  centre.z = c.Position.z[id];
  let traits = profile.agentTraits | (isOnGround(mode) ? agent.GROUNDED : mode === Mode.None ? agent.FIXED : 0);
  if (isOnGround(mode) && Crowding.onCharacter[id] === 0) traits |= agent.QUEUES;
  if ((traits & agent.PUSHES) !== 0 && keepTruce(m)) traits = (traits & ~agent.PUSHES) | agent.IN_TRUCE;
  if ((m.overrides & MotionOverride.Sourced) !== 0) traits = traitsUnderSources(traits, sources, id);
  if (
    (Crowding.wall[id] | Crowding.onCharacter[id] | Crowding.embeddedTicks[id]) !== 0 ||
    Crowding.pileSeconds[id] !== 0
  )
    traits |= recall(m, agents);
  traits |= findMotion(m, mode, traits);
  if ((traits & agent.FAST) !== 0) traits &= ~agent.PUSHES;
  if ((traits & (agent.FIXED | agent.FROZEN)) !== 0) traits &= ~agent.CHARGES;
  if (mode === Mode.Projectile) intent.clear();
  else findIntent(m, mode, intent);
  if (profile.avoidance && isAvoiding(m, mode, intent)) traits |= agent.AVOIDS;
  if (m.frame.turned) traits |= turnToWorld(m, agents);
  writeBody(m, agents, mode);
  agents.ints[rowOf(id) + agent.TRAITS] = traits | writeMotion(m, agents, traits);
  if (Crowding.onCharacter[id] !== 0) agents.floats[rowOf(id) + agent.REACH] += PROP_REACH * c.Capsule.radius[id];
  if (profile.characterCollision) c.TickState.crowd[id] = CrowdRole.Alone;
}

function writeBody({ components: { Capsule }, id, profile }: Character, agents: Agents, mode: number): void {
  const { floats, ints } = agents;
  const row = rowOf(id);
  const radius = Capsule.radius[id];
  const height = Capsule.height[id];
  agents.writeCentre(id, centre);
  floats[row + agent.RADIUS] = radius;
  floats[row + agent.HALF_AXIS] = height / 2 - radius;
  const steps = isOnGround(mode) || mode === Mode.Swimming || mode === Mode.Flying;
  floats[row + agent.CLIMB] = steps ? Math.min(profile.climb, height) : 0;
  floats[row + agent.SKIN] = profile.skin;
  floats[row + agent.MASS] = profile.mass;
  ints[row + agent.LAYERS] = profile.characterLayers;
  ints[row + agent.MASK] = profile.characterMask;
}

/** Writes an agent's motion. Returns `STALLED` for a stalled agent, and otherwise 0. */
function writeMotion(m: Character, { floats }: Agents, traits: number): number {
  const { profile, tick } = m;
  const row = rowOf(m.id);
  const duration = m.components.TickState.duration[m.id];
  const { x, y, z } = wish;
  const paceSquared = intent.x * intent.x + intent.y * intent.y + intent.z * intent.z;
  const pace = Math.sqrt(paceSquared);
  const perPace = pace > 0 ? 1 / pace : 0;
  floats[row + agent.TRUSTED] = trusted.x;
  floats[row + agent.TRUSTED + 1] = trusted.y;
  floats[row + agent.TRUSTED + 2] = trusted.z;
  floats[row + agent.WISH] = x;
  floats[row + agent.WISH + 1] = y;
  floats[row + agent.WISH + 2] = z;
  floats[row + agent.HEADING] = intent.x * perPace;
  floats[row + agent.HEADING + 1] = intent.y * perPace;
  floats[row + agent.HEADING + 2] = intent.z * perPace;
  floats[row + agent.PACE] = pace;

  // Avoidance may turn a move and speed it up, and a later sub-step may go further than the first foretells.
  const wished = Math.sqrt(x * x + y * y + z * z);
  const own =
    ((traits & agent.AVOIDS) !== 0 && pace > wished ? pace : wished) +
    (pace > 0 ? profile.acceleration * duration * Math.max(duration - m.seconds, 0) : 0);
  const travel = own + Math.abs(trusted.x) + Math.abs(trusted.y) + Math.abs(trusted.z);
  const covered =
    travel <= COVERED_MOVE || (traits & agent.PUSHES) !== 0
      ? travel
      : Math.min(travel, Math.max(COVERED_SPEED * tick.seconds, COVERED_MOVE));
  floats[row + agent.REACH] = covered + agent.SEPARATION_RADII * floats[row + agent.RADIUS];
  if (pace === 0) return 0;
  const least = STALLED_SHARE * paceSquared;
  if (x * intent.x + y * intent.y + z * intent.z < least) return agent.STALLED;
  // A slow walker gains so much of its speed in one tick that its proposal hides a standstill.
  const slow = profile.acceleration * duration * duration > QUICK_START * pace;
  return slow && lastProgress(m) < least ? agent.STALLED : 0;
}

/** How far the last tick took the character along `intent`, times the length of that, apart from its trusted motion. */
function lastProgress({ components: { Contacts }, id, tick: { seconds } }: Character): number {
  return (
    (Contacts.velocityX[id] * seconds - trusted.x) * intent.x +
    (Contacts.velocityY[id] * seconds - trusted.y) * intent.y +
    (Contacts.velocityZ[id] * seconds - trusted.z) * intent.z
  );
}

function turnToWorld({ id, frame }: Character, agents: Agents): number {
  frame.toWorld(centre);
  frame.toWorld(trusted);
  frame.toWorld(wish);
  frame.toWorld(intent);
  agents.write(id, agent.UP, frame.up);
  return agent.TURNED;
}

/** Sets `trusted` and `wish`, takes `centre` back to the start of the tick, and returns the traits that go with them. @inline */
function findMotion(m: Character, mode: number, given: number): number {
  const { components: c, id, profile } = m;
  const { TickState } = c;
  trusted.clear();
  let traits = 0;
  if (TickState.carry[id] !== Carry.None) {
    trusted.load(c.CarriedMove, id);
    centre.subtract(trusted);
    if (TickState.carry[id] === Carry.Forced) traits = agent.FORCED;
  }
  if (TickState.asleep[id] !== 0) {
    wish.clear();
    // A frozen character is no sleeper to its neighbours, since the game may have put it inside one.
    if (isFrozen(c, id)) return trusted.isZero() ? agent.FIXED : traits | agent.FROZEN;
    // Neighbours can change what a propped character finds underfoot.
    return isPropped(c, id, profile) ? 0 : agent.ASLEEP;
  }
  predictMove(m, mode, wish);
  if (isFast(m, mode, given)) return traits | trustAsFarAsLevel(m.toMover(), mode);
  if (mode !== Mode.Falling) return traits;
  findUnsteered(m);
  stopAtLevel(m.toMover());
  trusted.add(vector);
  wish.subtract(vector);
  return traits | agent.BALLISTIC;
}

/** Whether a character that proposes `wish` has to sweep against the others. A fast character pushes nobody. */
function isFast({ tick }: Character, mode: number, traits: number): boolean {
  const squared = wish.x * wish.x + wish.y * wish.y + wish.z * wish.z;
  if ((traits & agent.PUSHES) !== 0) {
    // Planes stand in badly for capsules over the metres that a hurled pusher flies in a tick.
    const covered = Math.max(COVERED_SPEED * tick.seconds, COVERED_MOVE);
    return !isOnGround(mode) && (traits & agent.CHARGES) === 0 && squared > covered * covered;
  }
  // A game takes a projectile's hits for shots, so those have to be exact at any speed.
  const limit = mode === Mode.Projectile ? 0 : Math.max(FAST_SPEED * tick.seconds, FAST_MOVE);
  return squared > limit * limit;
}

/** Sets `vector` to the part of a fall that gravity and the last base account for. A wall may stop the rest. */
function findUnsteered(m: Character): void {
  const { Inherited, TickState } = m.components;
  const { id } = m;
  loadBorrowed(m, vector);
  vector.x = Inherited.x[id] * TickState.duration[id] - vector.x;
  vector.y = wish.y;
  vector.z = Inherited.z[id] * TickState.duration[id] - vector.z;
}

/** Shortens `vector` to the part that is clear. Whoever counted on the rest would run deep into the character. */
function stopAtLevel({ probe, capsule, position }: Mover): void {
  if (!probe.sweep(BLOCKING, capsule, position, vector, hit)) return;
  vector.x *= hit.fraction;
  vector.y *= hit.fraction;
  vector.z *= hit.fraction;
}

/**
 * Makes a fast move trusted as far as the level allows.
 * Trusting it past a wall would let followers run deep into the character.
 */
function trustAsFarAsLevel(m: Mover, mode: number): number {
  vector.copy(wish);
  if (mode === Mode.Walking) followFloor(vector, m.floor, m.profile);
  const free = m.probe.sweep(BLOCKING, m.capsule, m.position, vector, hit) ? hit.fraction : 1;
  trusted.x += wish.x * free;
  trusted.y += wish.y * free;
  trusted.z += wish.z * free;
  wish.x *= 1 - free;
  wish.y *= 1 - free;
  wish.z *= 1 - free;
  return agent.BALLISTIC | agent.FAST;
}

/** The traits of a character that is at a wall, on a head, in another or from a pile. */
function recall(m: Character, agents: Agents): number {
  const { Crowding, FloorState } = m.components;
  const { id } = m;
  let traits = 0;
  if (Crowding.wall[id] !== WallMemory.None && isStillAtWall(m)) {
    if (FloorState.grounded[id] !== 0) vector.y = 0;
    if (vector.normalize()) traits |= agent.WALLED;
    m.frame.toWorld(vector);
    agents.write(id, agent.WALL, vector);
  }
  if (ridesCharacter(m.components, id, m.profile)) {
    agents.ints[rowOf(id) + agent.SUPPORT] = FloorState.collider[id];
    traits |= agent.RIDES;
  }
  if (Crowding.capped[id] !== 0) traits |= agent.CAPPED;
  Crowding.capped[id] = 0;
  if (keepTrapped(m)) traits |= agent.TRAPPED;
  if (Crowding.pileSeconds[id] === 0) return traits;
  const drifts = keepLeavingPile(m, (traits & agent.WALLED) !== 0);
  return traits | agent.PILE_MATE | (drifts ? agent.DRIFTS | agent.PUSHES : 0);
}

/** Moves the remembered wall's normal into `vector`, and clears the memory. False if the wall has gone. */
function isStillAtWall(m: Character): boolean {
  const { Crowding, LastWall } = m.components;
  const { id } = m;
  const touched = Crowding.wall[id] === WallMemory.Touched;
  vector.load(LastWall, id);
  Crowding.wall[id] = WallMemory.None;
  return touched || hasBorderBehind(m) || hasWallBehind(m.toMover());
}

function hasBorderBehind(m: Character): boolean {
  const { components: c, id } = m;
  const reach = WALL_REACH * c.Capsule.radius[id];
  wish.load(c.Position, id);
  wish.x -= vector.x * reach;
  wish.z -= vector.z * reach;
  return isBeyondBorder(m, wish);
}

function hasWallBehind({ probe, capsule, position, radius }: Mover): boolean {
  wish.x = -vector.x * WALL_REACH * radius;
  wish.y = 0;
  wish.z = -vector.z * WALL_REACH * radius;
  return probe.sweep(BLOCKING, capsule, position, wish, hit) && !isGentle(hit);
}
