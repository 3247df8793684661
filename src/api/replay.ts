// Steps one character again through past ticks, against its recorded surroundings, and moves nothing else.

import { Pose } from '../../collision/level';
import { lengthOf, Vec3 } from '../../math/vec3';
import { Feature } from '../../systems/context/tick';
import type { ColliderInstance } from '../colliders/instance';
import { callable, reject } from '../options/checks';
import { checkTickLength } from '../options/time';
import { type CharacterWorld, type Runtime, runtimeAtRest, runtimeForCharacter } from '../runtime/runtime';
import { type RecordedAgents, runSchedule } from '../runtime/tick';

/** Metres. Neighbours this near are recorded, so that a replay which strays that far still meets them. */
const NEIGHBOURHOOD = 4;
/** Metres. A larger correction is a teleport, and is not hidden. */
const MAX_SMOOTHED = 3;

interface ColliderMove {
  readonly collider: ColliderInstance;
  readonly from: Pose;
  readonly to: Pose;
}

/** The moving colliders and the neighbours of a character in one tick. Only `replayTicks` can read them. */
export class Surroundings {
  /** @internal */
  constructor(
    /** @internal */ readonly seconds: number,
    /** @internal */ readonly features: number,
    /** @internal */ readonly moves: ColliderMove[],
    /** @internal */ readonly neighbours: RecordedAgents,
  ) {}
}

function copyOf(pose: Pose): Pose {
  const copy = new Pose();
  copy.copy(pose);
  return copy;
}

function colliderMovesOf({ colliders }: Runtime): ColliderMove[] {
  return Array.from(colliders.posed, (collider) => ({
    collider,
    from: copyOf(collider.previous),
    to: copyOf(collider.pose),
  }));
}

function agentsAround({ sim, components: { Last } }: Runtime, eid: number): RecordedAgents {
  const { agents, kernel } = sim.probe;
  const profile = sim.profiles[Last.profile[eid]];
  if ((sim.tick.features & Feature.Grid) === 0 || !(profile.characterCollision || profile.avoidance)) return new Map();
  const count = kernel.listAround(eid, NEIGHBOURHOOD + (profile.avoidance ? profile.avoidanceRange : 0));
  return new Map(Array.from(agents.members.subarray(0, count), (other) => [other, agents.copyOut(other)]));
}

/** Adds the colliders that first moved after the moves were recorded, at rest where they began. */
function withLateStarters({ colliders }: Runtime, moves: ColliderMove[]): ColliderMove[] {
  const late = new Set(colliders.posed);
  for (const { collider } of moves) late.delete(collider);
  const resting = Array.from(late, (collider) => ({ collider, from: collider.initial, to: collider.initial }));
  return [...moves, ...resting];
}

/**
 * Records the last tick's moves of kinematic colliders and volumes, and a character's neighbours.
 * Call this after each tick.
 */
export function captureSurroundings(world: CharacterWorld, eid: number | null): Surroundings {
  const runtime = eid === null ? runtimeAtRest(world) : runtimeForCharacter(world, eid);
  const { tick } = runtime.sim;
  const neighbours = eid === null ? new Map() : agentsAround(runtime, eid);
  return new Surroundings(tick.seconds, tick.features, colliderMovesOf(runtime), neighbours);
}

/**
 * Calls `run`, which is to load the character's state and then `step` it through each recorded tick.
 * The steps report no events. `RenderPosition` takes up the correction gradually.
 */
export function replayTicks(
  world: CharacterWorld,
  eid: number,
  run: (step: (surroundings: Surroundings) => void) => void,
): void {
  const runtime = runtimeAtRest(world);
  const { Position } = runtimeForCharacter(world, eid).components;
  callable('run', run);
  const firstFailure = runtime.failures.length;
  const { events, tick } = runtime.sim;
  const { count, dropped } = events;
  const ended = runtime.endedSources.events.count;
  const { seconds } = tick;
  const present = colliderMovesOf(runtime);
  const targets = present.map(({ collider }) => ({ pose: copyOf(collider.target), atOnce: collider.atOnce }));
  const before = new Vec3();
  before.load(Position, eid);
  try {
    run((surroundings) => {
      stepAlone(runtime, eid, surroundings);
      Object.assign(events, { count, dropped });
    });
  } catch (error) {
    runtime.failures.push(error);
  } finally {
    replayMoves(runtime, present);
    for (const [i, { collider }] of present.entries()) {
      collider.target.copy(targets[i].pose);
      runtime.colliders.schedule(collider);
      collider.atOnce = targets[i].atOnce;
    }
    runtime.endedSources.events.count = ended;
    tick.seconds = seconds;
    hideCorrection(runtime, eid, before);
  }
  runtime.throwFailure(firstFailure);
}

function replayMoves({ colliders, level, components }: Runtime, moves: ColliderMove[]): void {
  for (const { collider, from, to } of moves) {
    if (colliders.findMovable(collider.id) !== collider) continue;
    collider.pose.copy(from);
    collider.target.copy(to);
    colliders.restore(collider);
    collider.advance(level, components, 1);
  }
}

function stepAlone(runtime: Runtime, eid: number, surroundings: Surroundings): void {
  if (!(surroundings?.seconds > 0 && surroundings.moves))
    reject('surroundings', 'from captureSurroundings, after a tick', surroundings);
  const { seconds, features, moves, neighbours } = surroundings;
  const { tick } = runtime.sim;
  checkTickLength('The length of a recorded tick', seconds);
  replayMoves(runtime, withLateStarters(runtime, moves));
  tick.seconds = seconds;
  tick.features = features;
  runSchedule(runtime, Uint32Array.of(eid), 1, neighbours);
}

function hideCorrection({ components: { Position, Previous, DrawOffset } }: Runtime, eid: number, before: Vec3): void {
  const change = new Vec3();
  change.load(Position, eid);
  change.subtract(before);
  const hidden = lengthOf(change) < MAX_SMOOTHED;
  for (const axis of ['x', 'y', 'z'] as const) {
    Previous[axis][eid] += change[axis];
    DrawOffset[axis][eid] = hidden ? DrawOffset[axis][eid] - change[axis] : 0;
  }
}
