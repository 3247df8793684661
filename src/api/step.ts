import { interpolatePoses, rememberPoses, smoothSteps } from '../../systems/finish/interpolation';
import { callable, checkOptions } from '../options/checks';
import { checkFrameLength, checkTickLength } from '../options/time';
import { holdOverRequests, keepFrameRequests, leaveRootMotion, repeatFrameRequests } from '../runtime/frame-requests';
import { type CharacterWorld, type Runtime, runtimeAtRest, runtimeOf, type TickObserver } from '../runtime/runtime';
import { runTick } from '../runtime/tick';
import { writeTransform } from '../runtime/transform';
import { Timer } from '../schedule/passes';

/** Seconds. A shorter tick changes nothing. */
const MIN_TICK = 1e-6;
/** Ticks. Frame times that add up to a whole tick but for rounding still run it. */
const TICK_ROUNDING = 1e-6;

type BeforeTick<W> = ((world: W, seconds: number) => void) | undefined;

/** Runs one tick, of the world's own length unless another is given. */
export function stepCharacters<W extends CharacterWorld>(world: W, seconds?: number): W {
  const runtime = runtimeForStep(world);
  if (seconds !== undefined) checkTickLength('seconds', seconds);
  runtime.eventLog.beginFrame(false);
  if (seconds !== undefined && seconds < MIN_TICK) return world;
  runtime.stepping = true;
  try {
    if (prepareTick(world, runtime, undefined)) {
      if (seconds === undefined) runtime.sim.tick.seconds = runtime.settings.tick;
      else runtime.sim.tick.seconds = seconds;
      uninterpolatedTick(runtime);
    }
  } catch (error) {
    runtime.failures.unshift(error);
  }
  endStep(runtime);
  return world;
}

/** Runs as many fixed ticks as are due, calling `beforeTick` ahead of each, and then interpolates. */
export function updateCharacters<W extends CharacterWorld>(
  world: W,
  frameSeconds: number,
  beforeTick?: (world: W, seconds: number) => void,
): W {
  const runtime = runtimeForStep(world);
  checkFrameLength('frameSeconds', frameSeconds);
  if (beforeTick !== undefined) callable('beforeTick', beforeTick);
  runtime.registry.refresh();
  runtime.eventLog.beginFrame(beforeTick !== undefined);
  runtime.stepping = true;
  try {
    runFrame(world, runtime, takeDueTicks(runtime, frameSeconds), beforeTick);
  } catch (error) {
    runtime.failures.unshift(error);
  }
  endStep(runtime);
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
  const own = { before: observer.before?.bind(observer), after: observer.after?.bind(observer) };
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

function runtimeForStep(world: CharacterWorld): Runtime {
  const runtime = runtimeAtRest(world);
  if (runtime.stepping) throw new Error('A world cannot be stepped from a callback of its own step or update.');
  return runtime;
}

function endStep(runtime: Runtime): void {
  runtime.stepping = false;
  runtime.throwFailure(0);
}

function runFrame<W extends CharacterWorld>(world: W, runtime: Runtime, due: number, beforeTick: BeforeTick<W>): void {
  const { registry, settings, components } = runtime;
  // A pose that was given for this frame is due at its end, which is later than the end of its last tick.
  const fraction = runtime.accumulated / settings.tick;
  const spare = fraction > TICK_ROUNDING ? fraction : 0;
  if (due === 0) holdOverRequests(components, registry);
  const leavesMotion = due > 0 && keepFrameRequests(components, registry, due, spare);
  for (let i = 0; i < due; i++) {
    if (i > 0) repeatFrameRequests(components, registry);
    if (!prepareTick(world, runtime, beforeTick)) return;
    interpolatedTick(runtime, due - i + spare);
    if (runtime.disposed) return;
  }
  if (leavesMotion) leaveRootMotion(components, registry, spare);
  if (due > 0) runtime.colliders.makeTargetsDue();
  // Even a frame without a tick shows queries what the game has written to the columns.
  runtime.characterIndex.invalidate();
  draw(runtime);
}

/** Runs the game's callbacks that come before a tick. False if one has disposed of the world. */
function prepareTick<W extends CharacterWorld>(world: W, runtime: Runtime, beforeTick: BeforeTick<W>): boolean {
  runtime.pool?.throwIfBroken();
  // Poses that the callbacks give are for this tick, and those from before are spread over the frame.
  runtime.colliders.inTick = true;
  if (beforeTick) runBeforeTick(world, runtime, beforeTick);
  notifyObservers(runtime, 'before', 0);
  runtime.colliders.inTick = false;
  if (runtime.disposed) return false;
  // The game may have done anything to the world just now.
  runtimeOf(world).colliders.removeOrphans();
  runtime.registry.refresh();
  return true;
}

function runBeforeTick<W>(world: W, { eventLog, settings, failures }: Runtime, beforeTick: BeforeTick<W>): void {
  eventLog.isBeforeTick = true;
  try {
    beforeTick?.(world, settings.tick);
  } catch (error) {
    failures.push(error);
  }
  eventLog.isBeforeTick = false;
}

/** One observer's error must not hide the tick from the others: an authority and a client count ticks. */
function notifyObservers(runtime: Runtime, when: keyof TickObserver, firstEvent: number): void {
  const { observers } = runtime;
  for (let i = 0; i < observers.length && !runtime.disposed; i++) {
    try {
      if (when === 'before') observers[i].before?.();
      else observers[i].after?.(firstEvent);
    } catch (error) {
      runtime.failures.push(error);
    }
  }
}

function finishTick(runtime: Runtime, firstEvent: number): void {
  runtime.recording?.endTick();
  notifyObservers(runtime, 'after', firstEvent);
}

function uninterpolatedTick(runtime: Runtime): void {
  runtime.recording?.beginTick();
  runTick(runtime, 1);
  runtime.canInterpolate = false;
  showPoses(runtime, false);
  finishTick(runtime, 0);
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

function showPoses(runtime: Runtime, interpolated: boolean): void {
  const { settings, registry, components: c, runner } = runtime;
  if (!settings.transform) return;
  runner.meter?.start();
  try {
    writeTransform(
      settings.transform,
      registry,
      interpolated ? c.RenderPosition : c.Position,
      interpolated ? c.RenderRotation : c.Rotation,
    );
  } catch (error) {
    runtime.failures.push(error);
  }
  runner.meter?.lap(Timer.Transform);
}
