// Timed motions, such as a dash or a knock-back, that replace or add to a character's own.

import type { ReadonlyVec3 } from 'gl-matrix';
import { MAX_SCALE, MAX_SPEED } from '../../components/limits';
import { Request } from '../../components/pending';
import { CURVE_FIELDS, Encounter, SourceFlag } from '../../components/sources';
import { Vec3 } from '../../math/vec3';
import { sanitizePosition } from '../../systems/context/sanitize';
import { endSource, reportEnd, type SourceColumns } from '../../systems/context/sources';
import { outranks } from '../../systems/motion/sources';
import {
  between,
  type Check,
  checkOptions,
  flag,
  isList,
  type Optional,
  oneOf,
  reject,
  vector,
  wholeBetween,
} from '../options/checks';
import { request } from '../runtime/requests';
import { type CharacterWorld, type Runtime, runtimeForCharacter } from '../runtime/runtime';

export type MotionSourceOptions = ({ velocity: ReadonlyVec3 } | { moveTo: ReadonlyVec3 }) & {
  seconds: number;
} & Optional<{
    /** Of the sources that are not additive, only the highest acts. The newest wins a tie. */
    priority: number;
    /** Add to the character's other motion, instead of replacing it. */
    additive: boolean;
    /** Leave the vertical velocity to gravity. */
    horizontal: boolean;
    /** Two to eight strengths, spread evenly over `seconds`. They multiply `velocity`, or pace a `moveTo`. */
    curve: ArrayLike<number>;
    /**
     * Whether the character stops at others, pushes them or passes through them. The default is as the profile says.
     */
    characters: 'block' | 'push' | 'pass';
    /** Degrees a second by which the source turns the character. */
    yawRateDegrees: number;
    /** The character's velocity when the source ends. With neither this nor `finishSpeed`, the velocity is kept. */
    finishVelocity: ReadonlyVec3;
    /** The greatest speed that the character keeps when the source ends. */
    finishSpeed: number;
  }>;

const ENCOUNTERS = { block: Encounter.Block, push: Encounter.Push, pass: Encounter.Pass };

const strength = between(0, MAX_SCALE);

const checkCurve: Check = (name, value) => {
  if (!isList(value) || value.length < 2 || value.length > CURVE_FIELDS.length)
    reject(name, `an array of 2 to ${CURVE_FIELDS.length} strengths`, value);
  const strengths = Array.from(value);
  for (const [i, given] of strengths.entries()) strength(`${name}[${i}]`, given);
  if (Math.max(...strengths) === 0) reject(name, 'above zero somewhere', value);
};

const SOURCE_CHECKS = {
  velocity: vector,
  moveTo: vector,
  seconds: between(1e-6, 1e9),
  priority: wholeBetween(-1e9, 1e9),
  additive: flag,
  horizontal: flag,
  curve: checkCurve,
  characters: oneOf(...Object.keys(ENCOUNTERS)),
  yawRateDegrees: between(-1e6, 1e6),
  finishVelocity: vector,
  finishSpeed: between(0, MAX_SPEED),
};

const motion = new Vec3();

/** Starts a timed motion in the world's axes, such as a dash or a knock-back. Returns a number for `removeMotionSource`. */
export function addMotionSource(world: CharacterWorld, eid: number, options: MotionSourceOptions): number {
  const runtime = runtimeForCharacter(world, eid);
  const { components: c } = runtime;
  checkOptions('addMotionSource', options, SOURCE_CHECKS);
  const {
    velocity,
    moveTo,
    seconds,
    finishVelocity,
    finishSpeed,
    priority = 0,
    curve = [],
  } = options as MotionSourceOptions & Optional<{ velocity: ReadonlyVec3; moveTo: ReadonlyVec3 }>;
  SOURCE_CHECKS.seconds('seconds', seconds);
  if (!velocity === !moveTo) throw new TypeError('addMotionSource needs exactly one of velocity and moveTo.');
  if (finishVelocity && finishSpeed !== undefined)
    throw new TypeError('addMotionSource takes finishVelocity or finishSpeed, not both.');
  // A position that was written before this call is a teleport which must not end the new source.
  if (moveTo && !runtime.ticking) sanitizePosition(runtime.sim, eid, runtime.endedSources.events);
  const serial = ++c.SourceCount.made[eid];
  const source = freeSlot(runtime, eid, priority);
  if (!source) {
    reportEnd(runtime.endedSources.events, eid, serial, false);
    return serial;
  }
  source.serial[eid] = serial;
  source.flags[eid] =
    (options.additive ? SourceFlag.Additive : 0) |
    (options.horizontal ? SourceFlag.Horizontal : 0) |
    (moveTo ? SourceFlag.MoveTo : 0) |
    (finishVelocity ? SourceFlag.FinishSet : 0) |
    (finishSpeed === undefined ? 0 : SourceFlag.FinishClamp);
  source.characters[eid] = options.characters ? ENCOUNTERS[options.characters] : Encounter.AsProfile;
  source.priority[eid] = priority;
  source.secondsLeft[eid] = seconds;
  source.yawRate[eid] = ((options.yawRateDegrees ?? 0) * Math.PI) / 180;
  motion.from((velocity ?? moveTo) as ReadonlyVec3).store(source, eid);
  [source.finishX[eid], source.finishY[eid], source.finishZ[eid]] = finishVelocity ?? [finishSpeed ?? 0, 0, 0];
  source.curvePoints[eid] = curve.length;
  source.curveStep[eid] = curve.length > 0 ? seconds / (curve.length - 1) : 0;
  for (const [i, field] of CURVE_FIELDS.entries()) source[field][eid] = curve[i] ?? 0;
  request(c, eid, Request.Sourced);
  return serial;
}

/**
 * A slot for a new source. If all are taken, the least important source is ended.
 * Undefined if the new source is the least important.
 */
function freeSlot(
  { sim: { sources }, endedSources }: Runtime,
  eid: number,
  priority: number,
): SourceColumns | undefined {
  const empty = sources.find(({ serial }) => serial[eid] === 0);
  if (empty) return empty;
  const weakest = sources.reduce((found, source) => (outranks(found, source, eid) ? source : found));
  if (weakest.priority[eid] > priority) return undefined;
  endSource(weakest, eid, endedSources.events, false);
  return weakest;
}

/** Ends a motion source at once, keeping the velocity. False if the source had ended already. */
export function removeMotionSource(world: CharacterWorld, eid: number, source: number): boolean {
  const { sim, endedSources } = runtimeForCharacter(world, eid);
  const slot = sim.sources.find(({ serial }) => source !== 0 && serial[eid] === source);
  if (slot) endSource(slot, eid, endedSources.events, false);
  return slot !== undefined;
}

/** Ends all of a character's sources at once, keeping the velocity. */
export function clearMotionSources(world: CharacterWorld, eid: number): void {
  for (const { serial } of runtimeForCharacter(world, eid).sim.sources) removeMotionSource(world, eid, serial[eid]);
}
