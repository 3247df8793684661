import { interpolatePoses, rememberPoses, smoothSteps } from '../../systems/finish/interpolation';
import { between, callable, checkOptions } from '../options/checks';
import { carryRequests, keepFrameRequests, repeatFrameRequests } from '../runtime/requests';
import { type CharacterWorld, type State, stateAtRest, stateOf, type TickObserver } from '../runtime/runtime';
import { runTick } from '../runtime/tick';
import { writeTransform } from '../runtime/transform';
import { Slot } from '../schedule/passes';

/** Seconds. A shorter tick changes nothing. */
const VANISHING = 1e-6;
/** Ticks. Frame times that add up to a whole tick but for rounding still run it. */
const TICK_ROUNDING = 1e-6;

export const checkTickLength = between(0, 3600);
const checkFrameLength = between(0, Number.MAX_VALUE);

/** Runs one tick, of the world's own length unless another is given. */
export function stepCharacters<W extends CharacterWorld>(world: W, seconds?: number): W {
  const state = stateAtRest(world);
  if (seconds !== undefined) checkTickLength('seconds', seconds);
  state.sim.events.clear();
  if (seconds !== undefined && seconds < VANISHING) return world;
  prepareTick(world, state);
  if (seconds === undefined) state.sim.tick.seconds = state.settings.tick;
  else state.sim.tick.seconds = seconds;
  state.recording?.beginTick();
  runTick(state, 1);
  state.canInterpolate = false;
  showPoses(state, false);
  finishTick(state, 0);
  state.throwFailure();
  return world;
}

/** Runs as many fixed ticks as are due, calling `beforeTick` ahead of each, and then interpolates. */
export function updateCharacters<W extends CharacterWorld>(
  world: W,
  frameSeconds: number,
  beforeTick?: (world: W, seconds: number) => void,
): W {
  const state = stateAtRest(world);
  checkFrameLength('frameSeconds', frameSeconds);
  if (beforeTick !== undefined) callable('beforeTick', beforeTick);
  const { roster, settings, components } = state;
  roster.refresh();
  state.sim.events.clear();

  const due = takeDueTicks(state, frameSeconds);
  // A pose that was given for this frame is due at its end, which is later than the end of its last tick.
  const fraction = state.accumulated / settings.tick;
  const spare = fraction > TICK_ROUNDING ? fraction : 0;
  if (due === 0) carryRequests(components, roster);
  else keepFrameRequests(components, roster, due);
  for (let i = 0; i < due; i++) {
    if (i > 0) repeatFrameRequests(components, roster);
    // Poses that are given from here on are for this tick, and those from before are spread over the frame.
    state.colliders.inTick = true;
    try {
      beforeTick?.(world, settings.tick);
      prepareTick(world, state);
    } finally {
      state.colliders.inTick = false;
    }
    interpolatedTick(state, due - i + spare);
  }
  if (due > 0) state.colliders.hurry();
  draw(state);
  state.throwFailure();
  return world;
}

/** The share of a tick that `updateCharacters` has yet to run, for interpolating a game's own state. */
export function getTickFraction(world: CharacterWorld): number {
  const { accumulated, settings } = stateOf(world);
  return accumulated / settings.tick;
}

/** Calls a game's functions around every tick, however it is run. Returns a function that stops that. */
export function observeTicks(world: CharacterWorld, observer: TickObserver): () => void {
  const state = stateOf(world);
  checkOptions('observeTicks', observer, { before: callable, after: callable });
  const own = { ...observer };
  state.observers = [...state.observers, own];
  return () => {
    state.observers = state.observers.filter((other) => other !== own);
  };
}

function takeDueTicks(state: State, frameSeconds: number): number {
  const { tick, maxTicksPerFrame } = state.settings;
  const total = state.accumulated + frameSeconds;
  const due = Math.floor(total / tick + TICK_ROUNDING);
  // Catching up on everything after a hitch would make the next frame late as well.
  state.accumulated = due > maxTicksPerFrame ? 0 : Math.max(total - due * tick, 0);
  return Math.min(due, maxTicksPerFrame);
}

function prepareTick(world: CharacterWorld, state: State): void {
  const { observers } = state;
  state.pool?.throwIfBroken();
  for (let i = 0; i < observers.length; i++) observers[i].before?.();
  // The game may have done anything to the world just now.
  stateOf(world).roster.refresh();
}

function finishTick({ observers, recording }: State, firstEvent: number): void {
  recording?.endTick();
  for (let i = 0; i < observers.length; i++) observers[i].after?.(firstEvent);
}

function interpolatedTick(state: State, ticksLeft: number): void {
  const { sim, roster, runner } = state;
  const firstEvent = sim.events.count;
  sim.tick.seconds = state.settings.tick;
  state.recording?.beginTick();
  runner.meter?.start();
  if (!state.canInterpolate) state.components.Previous.lag.fill(0);
  rememberPoses(sim, roster.ids, 0, roster.count);
  runner.meter?.lap(Slot.Interpolation);
  runTick(state, ticksLeft);
  runner.meter?.start();
  smoothSteps(sim, roster.ids, 0, roster.count);
  runner.meter?.lap(Slot.Interpolation);
  state.canInterpolate = true;
  finishTick(state, firstEvent);
}

function draw(state: State): void {
  const { sim, roster, runner } = state;
  runner.meter?.start();
  sim.blend = state.canInterpolate ? state.accumulated / state.settings.tick : 1;
  interpolatePoses(sim, roster.ids, 0, roster.count);
  runner.meter?.lap(Slot.Interpolation);
  showPoses(state, true);
}

function showPoses({ settings: { transform }, roster, components: c, runner }: State, interpolated: boolean): void {
  if (!transform) return;
  runner.meter?.start();
  writeTransform(
    transform,
    roster,
    interpolated ? c.RenderPosition : c.Position,
    interpolated ? c.RenderRotation : c.Rotation,
  );
  runner.meter?.lap(Slot.Transform);
}
