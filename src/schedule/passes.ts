// The order of a tick.

import type { System } from '../../systems/context/simulation';
import { Feature, IN_GRID } from '../../systems/context/tick';
import { avoidanceSystem } from '../../systems/crowd/avoidance';
import { contactsSystem } from '../../systems/crowd/contacts';
import { ridersSystem } from '../../systems/crowd/riders';
import { roomSystem } from '../../systems/crowd/room';
import { snapshotSystem } from '../../systems/crowd/snapshot';
import { steeringSystem } from '../../systems/crowd/steering';
import { finalizeSystem } from '../../systems/finish/finalize';
import { modeTransitionsSystem } from '../../systems/finish/mode-transitions';
import { movedSystem } from '../../systems/finish/moved';
import { nextRoundSystem } from '../../systems/finish/next-round';
import { rootRotationSystem } from '../../systems/finish/root-rotation';
import { lateVolumesSystem, startPathSystem, volumesSystem } from '../../systems/finish/volumes';
import { floorSystem } from '../../systems/floor';
import { followSystem } from '../../systems/goals/follow';
import { inputSystem } from '../../systems/input';
import { baseSystem } from '../../systems/prepare/base';
import { beginTickSystem } from '../../systems/prepare/begin-tick';
import { crouchSystem } from '../../systems/prepare/crouch';
import { dropSystem } from '../../systems/prepare/drop';
import { findAwakeSystem } from '../../systems/prepare/find-awake';
import { forcesSystem } from '../../systems/prepare/forces';
import { enterFrameSystem, leaveFrameSystem } from '../../systems/prepare/frames';
import { gravitySystem } from '../../systems/prepare/gravity';
import { firstModeEntrySystem } from '../../systems/prepare/mode-entry';
import { rootMotionSystem } from '../../systems/prepare/root-motion';
import { vicinitySystem } from '../../systems/prepare/vicinity';
import { rotationSystem } from '../../systems/rotation';
import { sweepAndSlideSystem } from '../../systems/sweep-and-slide';
import { velocitySystem } from '../../systems/velocity';

export interface Pass {
  readonly name: string;
  /** The index of the pass's name in the profiler's list. */
  readonly timer: number;
  readonly run: System;
  /** The pass runs only for a chunk that has one of these `Feature` bits. */
  readonly needs: number;
  /** For a pass in the round: it runs only in the first round, and for sleepers too. */
  readonly once?: true;
}

/** The profiler's names. The parts of a tick that are no pass over a chunk come first, in the order of `Timer`. */
export const SYSTEM_NAMES = ['colliders', 'grid', 'waiting', 'events', 'interpolation', 'transform', 'paths'];
/** The profiler's timers for the parts of a tick that are no pass. Each is an index into `SYSTEM_NAMES`. */
export enum Timer {
  Colliders = 0,
  Grid = 1,
  Waiting = 2,
  Events = 3,
  Interpolation = 4,
  Transform = 5,
  Paths = 6,
}

function pass(name: string, run: System, needs: number = Feature.Always): Pass {
  if (!SYSTEM_NAMES.includes(name)) SYSTEM_NAMES.push(name);
  return { name, timer: SYSTEM_NAMES.indexOf(name), run, needs };
}

const once = (given: Pass): Pass => ({ ...given, once: true });

const PREPARE = [
  pass('placement', beginTickSystem),
  pass('goals', followSystem, Feature.Goals),
  pass('gravity', gravitySystem, Feature.Gravity),
  pass('gravity', enterFrameSystem, Feature.Gravity),
  pass('placement', firstModeEntrySystem, Feature.ModeEntries | Feature.Gravity),
  pass('placement', vicinitySystem, Feature.Bases | Feature.Volumes | Feature.ShapesChanged),
  pass('volumes', startPathSystem, Feature.Volumes),
  pass('input', inputSystem),
  pass('base', baseSystem, Feature.Bases),
  pass('base', ridersSystem, Feature.Riders),
  pass('input', dropSystem, Feature.Drops),
  pass('forces', forcesSystem, Feature.Forces),
  pass('crouch', crouchSystem, Feature.Crouching),
  pass('root-motion', rootMotionSystem, Feature.Overrides),
  pass('avoidance', steeringSystem, Feature.Avoidance),
  pass('placement', findAwakeSystem),
];

const CONTACTS = once(pass('neighbours', contactsSystem, Feature.Grid));
const ROOM = once(pass('neighbours', roomSystem, Feature.Crowd));

/** Repeated for the characters that are awake and have time left. A landing, an apex or a long tick leaves some. */
const ROUND = [
  pass('velocity', velocitySystem),
  once(pass('neighbours', snapshotSystem, IN_GRID)),
  CONTACTS,
  pass('avoidance', avoidanceSystem, Feature.Avoidance),
  ROOM,
  pass('sweep-and-slide', sweepAndSlideSystem),
  pass('floor', floorSystem),
  pass('medium', modeTransitionsSystem, Feature.Water | Feature.NavMesh),
  pass('volumes', volumesSystem, Feature.Volumes),
  pass('outcome', nextRoundSystem),
];

const FINISH = [
  pass('crouch', crouchSystem, Feature.Crouching),
  pass('volumes', lateVolumesSystem, Feature.TimeScales | Feature.Crouching),
  pass('rotation', rotationSystem),
  pass('root-motion', rootRotationSystem, Feature.Overrides),
  pass('gravity', leaveFrameSystem, Feature.Gravity),
  pass('outcome', movedSystem, Feature.MoveEvents),
  pass('outcome', finalizeSystem),
];

export const PASSES: readonly Pass[] = [...PREPARE, ...ROUND, ...FINISH];

// A place in the schedule is the index of the pass that comes next.
export const ROUND_BEGIN = PREPARE.length;
export const ROUND_END = ROUND_BEGIN + ROUND.length;

/** Every chunk waits at these two in the first round, while the calling thread sorts the grid and solves the pressure. */
export const GRID = PASSES.indexOf(CONTACTS);
export const PRESSURE = PASSES.indexOf(ROOM);

const indexOf = (name: string): number => PASSES.findIndex((other) => other.name === name);
export const placeAfter = (name: string): number => indexOf(name) + 1;
/** What a game adds to a move has to fit the room among neighbours, as the rest of the move does. */
export const placeBefore = (name: string): number => (name === 'sweep-and-slide' ? PRESSURE : indexOf(name));

export const isInRound = (place: number): boolean => place >= ROUND_BEGIN && place < ROUND_END;

const AFTER_VELOCITY = placeAfter('velocity');
export const AFTER_SWEEP = placeAfter('sweep-and-slide');

/** Whether a move has been proposed and not yet made. */
export const isMidMove = (place: number): boolean => place >= AFTER_VELOCITY && place < AFTER_SWEEP;

export const timerOf = (name: string): number => SYSTEM_NAMES.indexOf(name);
