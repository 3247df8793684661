import { interpolatePoses, rememberPoses, smoothSteps } from '../../systems/finish/interpolation';
import { between, callable, checkOptions } from '../options/checks';
import { holdOverRequests, keepFrameRequests, leaveRootMotion, repeatFrameRequests } from '../runtime/frame-requests';
import { type CharacterWorld, type Runtime, runtimeAtRest, runtimeOf, type TickObserver } from '../runtime/runtime';
import { runTick } from '../runtime/tick';
import { writeTransform } from '../runtime/transform';
import { Timer } from '../schedule/passes';

/** Seconds. A shorter tick changes nothing. */
const VANISHING = 1e-6;
/** Ticks. Frame times that add up to a whole tick but for rounding still run it. */
const TICK_ROUNDING = 1e-6;

export const checkTickLength = between(0, 3600);
const checkFrameLength = between(0, Number.MAX_VALUE);

/** Runs one tick, of the world's own length unless another is given. */
export function stepCharacters<W extends CharacterWorld>(world: W, seconds?: number): W {
  const runtime = runtimeAtRest(world);
  if (seconds !== undefined) checkTickLength('seconds', seconds);
  runtime.eventLog.beginFrame(false);
  if (seconds !== undefined && seconds < VANISHING) return world;
  prepareTick(world, runtime);
  if (seconds === undefined) runtime.sim.tick.seconds = runtime.settings.tick;
  else runtime.sim.tick.seconds = seconds;
  runtime.recording?.beginTick();
  runTick(runtime, 1);
  runtime.canInterpolate = false;
  showPoses(runtime, false);
  finishTick(runtime, 0);
  runtime.throwFailure();
  return world;
}

/** Runs as many fixed ticks as are due, calling `beforeTick` ahead of each, and then interpolates. */
export function updateCharacters<W extends CharacterWorld>(
  world: W,
  frameSeconds: number,
  beforeTick?: (world: W, seconds: number) => void,
): W {
  const runtime = runtimeAtRest(world);
  checkFrameLength('frameSeconds', frameSeconds);
  if (beforeTick !== undefined) callable('beforeTick', beforeTick);
  const { registry, settings, components } = runtime;
  registry.refresh();
  runtime.eventLog.beginFrame(beforeTick !== undefined);

  const due = takeDueTicks(runtime, frameSeconds);
  // A pose that was given for this frame is due at its end, which is later than the end of its last tick.
  const fraction = runtime.accumulated / settings.tick;
  const spare = fraction > TICK_ROUNDING ? fraction : 0;
  if (due === 0) holdOverRequests(components, registry);
  const leavesMotion = due > 0 && keepFrameRequests(components, registry, due, spare);
  for (let i = 0; i < due; i++) {
    if (i > 0) repeatFrameRequests(components, registry);
    // Poses that are given from here on are for this tick, and those from before are spread over the frame.
    runtime.colliders.inTick = true;
    try {
      if (beforeTick) runBeforeTick(world, runtime, beforeTick);
      prepareTick(world, runtime);
    } finally {
      runtime.colliders.inTick = false;
    }
    interpolatedTick(runtime, due - i + spare);
  }
  if (leavesMotion) leaveRootMotion(components, registry, spare);
  if (due > 0) runtime.colliders.makeTargetsDue();
  // Even a frame without a tick shows queries what the game has written to the columns.
  runtime.characterIndex.invalidate();
  draw(runtime);
  runtime.throwFailure();
  return world;
}

/** The share of a tick that `updateCharacters` has yet to run, for interpolating a game's own state. */
export function getTickFraction(world: CharacterWorld): number {
  const { accumulated, settings } = runtimeOf(world);
  return accumulated / settings.tick;
}

/**
 * Calls a game's functions before and after every tick of either step function.
 * Returns a function that removes the observer.
 */
export function observeTicks(world: CharacterWorld, observer: TickObserver): () => void {
  const runtime = runtimeOf(world);
  checkOptions('observeTicks', observer, { before: callable, after: callable });
  const own = { ...observer };
  runtime.observers = [...runtime.observers, own];
  return () => {
    runtime.observers = runtime.observers.filter((other) => other !== own);
  };
}

function takeDueTicks(runtime: Runtime, frameSeconds: number): number {
  const { tick, maxTicksPerFrame } = runtime.settings;
  const total = runtime.accumulated + frameSeconds;
  const due = Math.floor(total / tick + TICK_ROUNDING);
  // Catching up on everything after a hitch would make the next frame late as well.
  runtime.accumulated = due > maxTicksPerFrame ? 0 : Math.max(total - due * tick, 0);
  return Math.min(due, maxTicksPerFrame);
}

function runBeforeTick<W>(
  world: W,
  { eventLog, settings }: Runtime,
  beforeTick: (world: W, seconds: number) => void,
): void {
  eventLog.isBeforeTick = true;
  try {
    beforeTick(world, settings.tick);
  } finally {
    eventLog.isBeforeTick = false;
  }
}

function prepareTick(world: CharacterWorld, runtime: Runtime): void {
  const { observers } = runtime;
  runtime.pool?.throwIfBroken();
  for (let i = 0; i < observers.length; i++) observers[i].before?.();
  // The game may have done anything to the world just now.
  runtimeOf(world).colliders.removeOrphans();
  runtime.registry.refresh();
}

function finishTick({ observers, recording }: Runtime, firstEvent: number): void {
  recording?.endTick();
  for (let i = 0; i < observers.length; i++) observers[i].after?.(firstEvent);
}

function interpolatedTick(runtime: Runtime, ticksLeft: number): void {
  const { sim, registry, runner } = runtime;
  const firstEvent = sim.events.count;
  sim.tick.seconds = runtime.settings.tick;
  runtime.recording?.beginTick();
  runner.meter?.start();
  if (!runtime.canInterpolate) runtime.components.Previous.lag.fill(0);
  rememberPoses(sim, registry.ids, 0, registry.count);
  runner.meter?.lap(Timer.Interpolation);
  runTick(runtime, ticksLeft);
  runner.meter?.start();
  smoothSteps(sim, registry.ids, 0, registry.count);
  runner.meter?.lap(Timer.Interpolation);
  runtime.canInterpolate = true;
  finishTick(runtime, firstEvent);
}

function draw(runtime: Runtime): void {
  const { sim, registry, runner } = runtime;
  runner.meter?.start();
  sim.blend = runtime.canInterpolate ? runtime.accumulated / runtime.settings.tick : 1;
  interpolatePoses(sim, registry.ids, 0, registry.count);
  runner.meter?.lap(Timer.Interpolation);
  showPoses(runtime, true);
}

function showPoses({ settings: { transform }, registry, components: c, runner }: Runtime, interpolated: boolean): void {
  if (!transform) return;
  runner.meter?.start();
  writeTransform(
    transform,
    registry,
    interpolated ? c.RenderPosition : c.Position,
    interpolated ? c.RenderRotation : c.Rotation,
  );
  runner.meter?.lap(Timer.Transform);
}
