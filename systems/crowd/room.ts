// Gives each character its share of the gaps to its neighbours, and fits the proposed move into that share.

import * as agent from '../../collision/agent-layout';
import { type Agents, Plane } from '../../collision/agents';
import { BLOCKING, STATIC_ONLY } from '../../collision/filter';
import { ColliderFlag } from '../../components/collider-state';
import { WallMemory } from '../../components/crowding';
import { FIRST_CUSTOM_MODE, isOnFoot, isOnGround, Mode } from '../../components/movement-mode';
import { Carry, CrowdRole } from '../../components/tick-state';
import { Vec3 } from '../../math/vec3';
import { Count } from '../context/counts';
import { MotionOverride } from '../context/motion-override';
import type { Character, Mover } from '../context/mover';
import type { Simulation } from '../context/simulation';
import { isSettled, wake } from '../context/sleep';
import { isFrozen } from '../context/time-scale';
import { beginSubstep } from '../modes/substep';
import { depenetrate, pin, reportCrush } from '../motion/depenetrate';
import { isPropped } from '../motion/floor/find-floor';
import { drag } from '../motion/platform/carry';
import { shove } from '../motion/shove';
import { pursuit, reportBlockers } from './blockers';
import { noteCapped } from './heads';
import { noteHindrance } from './hindrance';
import { beginTruce, joinPile, leavePile, noteEmbedded } from './pile';
import { predictMove } from './prediction';

/** Overrides that leave the velocity the character's own. */
const STEERING = MotionOverride.Requested | MotionOverride.Outright | MotionOverride.Shoved;

/** In skins. A smaller debt to a neighbour is left to the next tick's separation. */
const OWED = 0.3;
/** In skins. A carry that goes no further into a neighbour's room is left to separation, too. */
const OVERRUN = 1;
/** `OVERRUN` for a character that is embedded in another. */
const CREEP = 0.05;
/** In skins. A smaller rise in a walker's shove is the rounding of a level one. */
const MIN_LIFT = 0.01;

const shoved = new Vec3();
const asked = new Vec3();
const cut = new Vec3();
const whole = new Vec3();
const carried = new Vec3();
const plane = new Plane();
const origin = new Vec3();

/** @flatten */
export function roomSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { agents } = sim.probe;
  const { crowd, asleep } = sim.components.TickState;
  let woken = 0;
  sim.probe.kernel.prefetchRooms(begin, end);
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    if (crowd[id] === CrowdRole.None || (agents.findingsOf(id) === 0 && !agents.has(id, agent.FAST | agent.DRIFTS)))
      continue;
    if (asleep[id] !== 0 && isFrozen(sim.components, id)) {
      if (agents.has(id, agent.FROZEN)) holdFrozen(sim.select(id));
      continue;
    }
    woken += asleep[id];
    takeRoom(sim, id);
    woken -= asleep[id];
  }
  if (woken === 0) return;
  sim.counts[Count.Sleepers] -= woken;
  sim.chunks.listAwake(sim.chunks.chunkAt(begin), asleep);
}

/** Takes back the part of a frozen character's carry for which there is no room. */
function holdFrozen(character: Character): void {
  usePlanes(character);
  const m = character.toMover();
  const { agents, kernel } = m.probe;
  asked.clear();
  agents.write(m.id, agent.MOVE, asked);
  kernel.shareRoom(m.id, m.tick.seconds);
  readShove(m, agents, m.components.MovementMode.mode[m.id]);
  shoveAtOnce(m, agents);
  // With no sub-step, nothing else would find that it is crushed.
  if (agents.has(m.id, agent.FORCED) && !shoved.isZero()) depenetrate(m, BLOCKING);
  m.position.store(m.components.Position, m.id);
}

function takeRoom(sim: Simulation, id: number): void {
  const { components: c, probe, tick } = sim;
  const { agents } = probe;
  const { TickState } = c;
  const m = sim.select(id);
  const mode = c.MovementMode.mode[id];
  findOwnMove(m, agents, mode);
  agents.write(id, agent.MOVE, asked);
  const blockers = probe.kernel.shareRoom(id, tick.seconds);
  const findings = agents.findingsOf(id);

  usePlanes(m);

  const pressed = (findings & (agent.PRESSED | agent.IN_PILE)) !== 0;
  if (pressed || (isSettled(c, id, tick) && isPropped(c, id, m.profile))) rouse(m);
  if (pressed) TickState.overrides[id] = m.overrides |= MotionOverride.Shoved;
  if ((findings & agent.PUSHED_BY_PILE) !== 0) beginTruce(m);
  if ((findings & agent.EMBEDDED) !== 0) noteEmbedded(m);
  // A fast character leaves a pile by itself, and as a member would let later drifters through.
  if ((findings & agent.IN_PILE) !== 0 && !agents.has(id, agent.FAST)) enterPile(m, agents);
  else if (agents.has(id, agent.DRIFTS) && (findings & agent.CROWDED) === 0) leavePile(m);
  else if (blockers !== 0 || pressed) fitMove(m, agents, mode, blockers);
  else if (canTakeSlide(m, agents)) TickState.crowd[id] = CrowdRole.Fitted;
  if (mayOverrun(m, agents)) limitCarry(m.toMover(), agents);
  // Only now, since a shove counts on the others' making way, which a sweep does not see.
  if (agents.has(id, agent.FAST)) TickState.crowd[id] = CrowdRole.Sweeps;
}

/** Whether the solver may have left a carry in a neighbour's room: it holds back neither a fall nor a deep overlap. */
function mayOverrun(m: Character, agents: Agents): boolean {
  return isCarried(m) && (agents.has(m.id, agent.BALLISTIC) || (agents.findingsOf(m.id) & agent.EMBEDDED) !== 0);
}

function isCarried({ components, id }: Character): boolean {
  return components.TickState.carry[id] !== Carry.None;
}

/** A new drifter stays put, but for the part of its carry that has no room. */
function enterPile(m: Character, agents: Agents): void {
  joinPile(m);
  if ((agents.findingsOf(m.id) & agent.CONTACT_COUNT) === 0) return;
  agents.read(m.id, agent.SHOVE, shoved);
  m.frame.toLocal(shoved);
  shoveAtOnce(m.toMover(), agents);
}

/** Makes the character's planes block its moves, which they measure from `origin`. */
function usePlanes({ components: c, id }: Character): void {
  origin.load(c.Position, id);
  if (c.TickState.carry[id] !== Carry.None) {
    shoved.load(c.CarriedMove, id);
    origin.subtract(shoved);
  }
  origin.store(c.CrowdOrigin, id);
  c.TickState.crowd[id] = CrowdRole.Planes;
}

/** Sets `asked` to the part of the tick's move that the neighbours do not count on, in the world's axes. */
function findOwnMove(m: Character, agents: Agents, mode: number): void {
  if (m.components.TickState.asleep[m.id] !== 0 || agents.has(m.id, agent.FAST)) {
    asked.clear();
  } else if (agents.has(m.id, agent.BALLISTIC)) {
    agents.read(m.id, agent.WISH, asked);
  } else {
    predictMove(m, mode, asked);
    m.frame.toWorld(asked);
  }
}

/** Wakes a character. A sleeper has missed the velocity system, and so begins its sub-step here. */
function rouse(m: Character): void {
  const { components: c, id } = m;
  wake(c, id);
  if (c.TickState.asleep[id] !== 0) beginSubstep(m, 0);
  c.TickState.asleep[id] = 0;
}

/**
 * Fits the proposed move among the neighbours.
 * A shove becomes part of the move, so nobody is shoved into the level or off a ledge.
 */
function fitMove(m: Character, agents: Agents, mode: number, blockers: number): void {
  const { components: c, id, move } = m;
  move.load(c.ProposedMove, id);
  const walled = agents.has(id, agent.WALLED);
  // A fall that halted would lose its slide off a head or a rim.
  const halts = walled && (agents.findingsOf(id) & agent.YIELDS) !== 0 && mode !== Mode.Falling;
  const fitted = !walled && canTakeSlide(m, agents);
  const cuts = blockers !== 0 && !halts && !fitted && mode < FIRST_CUSTOM_MODE && hasToMakeWay(m, agents);
  noteHindrance(m);
  if (walled) c.Crowding.wall[id] = WallMemory.Near;
  if (halts) halt(m);
  if ((agents.findingsOf(id) & agent.PRESSED) !== 0) takeShove(m, agents, mode);
  else shoved.clear();
  if (fitted && blockers !== 0) takeSlide(m.toMover(), blockers);
  if (fitted) c.TickState.crowd[id] = CrowdRole.Fitted;
  if (cuts) cutOwnMove(m.toMover(), mode, blockers);
  move.store(c.ProposedMove, id);
}

function takeShove(m: Character, agents: Agents, mode: number): void {
  readShove(m, agents, mode);
  if (!isOnGround(mode) || needsShoveAtOnce(m, agents)) shoveAtOnce(m.toMover(), agents);
  else m.move.add(shoved);
}

/** Sets `shoved`. A walker's is level, and any rise is made at once. */
function readShove(m: Character, agents: Agents, mode: number): void {
  agents.read(m.id, agent.SHOVE, shoved);
  m.frame.toLocal(shoved);
  if (!isOnGround(mode)) return;
  if (shoved.y > MIN_LIFT * m.profile.skin) liftAtOnce(m.toMover());
  if ((agents.findingsOf(m.id) & agent.UNDER_CAP) !== 0) noteCapped(m);
  shoved.y = 0;
  m.constrainOnGround(shoved);
}

/** Whether a walker's shove undoes a carry, and cannot wait for a move that a wall may stop or `limitCarry` precede. */
function needsShoveAtOnce(m: Character, agents: Agents): boolean {
  return isCarried(m) && (agents.has(m.id, agent.WALLED | agent.FORCED) || mayOverrun(m, agents));
}

/** Whether a neighbour counts on the character's leaving the place where it is, which no plane can make it do. */
function hasToMakeWay(m: Character, agents: Agents): boolean {
  cut.load(m.components.Position, m.id);
  return findDebt(m, agents, cut, Infinity) > OWED * m.profile.skin;
}

/** How far a place is behind the character's planes, with no plane's limit above `maxLimit`. */
function findDebt({ id, frame }: Character, agents: Agents, place: Vec3, maxLimit: number): number {
  cut.copy(place);
  cut.subtract(origin);
  frame.toWorld(cut);
  const { normal } = plane;
  let debt = 0;
  for (let contact = 0, count = agents.findingsOf(id) & agent.CONTACT_COUNT; contact < count; contact++) {
    agents.readPlane(id, contact, plane);
    debt = Math.max(debt, Math.min(plane.limit, maxLimit) - (normal.x * cut.x + normal.y * cut.y + normal.z * cut.z));
  }
  return debt;
}

/** Takes from the proposed move the part without room, which could cancel a shove or a fall that others count on. */
function cutOwnMove(m: Mover, mode: number, blockers: number): void {
  const { id, move, velocity, hit } = m;
  const share = m.seconds / m.components.TickState.duration[id];
  m.probe.agents.read(id, agent.MOVE, cut);
  // The blockers are where the whole tick's move ends, after the later sub-steps.
  whole.x = cut.x * (1 - share);
  whole.y = cut.y * (1 - share);
  whole.z = cut.z * (1 - share);
  m.frame.toLocal(whole);
  cut.subtract(asked);
  m.frame.toLocal(cut);
  move.x += cut.x * share;
  move.y += isOnFoot(mode) ? 0 : cut.y * share;
  move.z += cut.z * share;
  m.constrain(move);
  whole.add(move);
  reportBlockers(m, blockers, whole);
  if (isOnFoot(mode)) hit.normal.y = 0;
  if (hit.normal.normalize() && velocity.opposes(hit.normal)) velocity.flatten(hit.normal);
  pursuit.restore(velocity);
  if (isOnGround(mode)) velocity.y = 0;
  velocity.store(m.components.Velocity, id);
}

function liftAtOnce(m: Mover): void {
  cut.clear();
  cut.y = shoved.y;
  const { y } = m.position;
  if (m.advance(BLOCKING, cut)) {
    if (isPress(m)) liftIntoPress(m, y + shoved.y);
    else if (!m.hit.isCharacter) noteCapped(m);
  }
  // As part of the rider's velocity, the lift would be carried on to whoever rides the rider.
  cut.y = m.position.y - y;
  m.position.y = y;
  m.displace(cut);
  m.position.store(m.components.Position, m.id);
}

/** Whether `m.hit` is on a moving collider that has pushed the character in this tick. */
function isPress({ components: { ColliderState }, probe, id, hit }: Mover): boolean {
  return (
    probe.agents.has(id, agent.FORCED) &&
    !hit.isCharacter &&
    (ColliderState.flags[hit.entity] & ColliderFlag.Moved) !== 0
  );
}

/** A head gives way no more than a floor does, so the press in `m.hit` goes into the character and crushes it. */
function liftIntoPress(m: Mover, toY: number): void {
  pin(m, m.hit.entity, m.hit.normal);
  reportCrush(m, m.hit);
  cut.y = toY - m.position.y;
  m.advance(STATIC_ONLY, cut);
}

/** Stops a yielding character's own move, which would slide it forward along a doorpost as fast as it backs away. */
function halt({ components, id, move, velocity }: Character): void {
  move.x = move.z = velocity.x = velocity.z = 0;
  velocity.store(components.Velocity, id);
}

/**
 * Off the ground, a landing or a bounce may end the move with the shove half made.
 * One who is held back against a collider's push goes into that collider, which may then crush it.
 */
function shoveAtOnce(m: Mover, agents: Agents): void {
  const { components: c, id, move } = m;
  const filter = agents.has(id, agent.FORCED) ? STATIC_ONLY : BLOCKING;
  if (agents.has(id, agent.GROUNDED)) {
    cut.copy(move);
    move.copy(shoved);
    drag(m, filter);
    move.copy(cut);
    m.floor.store(c, id);
  } else {
    shove(m, filter, shoved);
  }
  m.position.store(c.Position, id);
  if (isCarried(m)) limitCarry(m, agents);
}

/**
 * Makes a carry again, with the neighbours' planes in its way, if it has left the character in a neighbour's room.
 * The level may have stopped the shove that undoes the carry, and a ballistic character gets no such shove.
 */
function limitCarry(m: Mover, agents: Agents): void {
  const { components: c, id, position } = m;
  // Separation has failed an embedded character already, who would creep deeper with every tick.
  const tolerated = ((agents.findingsOf(id) & agent.EMBEDDED) !== 0 ? CREEP : OVERRUN) * m.profile.skin;
  if (c.MovementMode.mode[id] === Mode.NavWalking || findDebt(m, agents, position, 0) <= tolerated) return;
  const debt = findDebt(m, agents, position, Infinity);
  carried.copy(position);
  whole.copy(position);
  whole.subtract(origin);
  position.copy(origin);
  shove(m, STATIC_ONLY, whole);
  // Those behind may count on the carry more than it takes from those ahead.
  if (findDebt(m, agents, position, Infinity) > debt) position.copy(carried);
  position.store(c.Position, id);
}

/**
 * Whether the kernel's slide along the neighbours' sides can be the walker's move.
 * Any other slide needs the level or the profile too.
 */
function canTakeSlide(m: Character, agents: Agents): boolean {
  const { components: c, id, profile, overrides } = m;
  return (
    (agents.findingsOf(id) & agent.SIDES_ONLY) !== 0 &&
    agents.has(id, agent.GROUNDED) &&
    !agents.has(id, agent.DRIFTS | agent.BALLISTIC | agent.FORCED) &&
    !mayOverrun(m, agents) &&
    c.TickState.timeLeft[id] === 0 &&
    (overrides & ~STEERING) === 0 &&
    profile.slidesFreely
  );
}

/** Makes the move the kernel's slide, and `shoved`. */
function takeSlide(m: Mover, blockers: number): void {
  const { id, move, velocity, seconds } = m;
  m.probe.agents.read(id, agent.MOVE, move);
  m.frame.toLocal(move);
  move.y = 0;
  const { x, z } = move;
  move.add(shoved);
  reportBlockers(m, blockers, move);
  velocity.x = x / seconds;
  velocity.z = z / seconds;
  pursuit.restore(velocity);
  velocity.y = 0;
  velocity.store(m.components.Velocity, id);
}
