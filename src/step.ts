import { interpolatePoses, rememberPoses, smoothSteps } from '../systems/interpolation';
import { between, reject } from './checks';
import { carryInput, keepFrameInput, repeatFrameInput } from './input';
import { runTick } from './schedule';
import { type CharacterWorld, type State, stateOf } from './state';
import { writeTransform } from './transform';

/** Seconds. A shorter tick changes nothing. */
const VANISHING = 1e-6;
/** Ticks. Frame times that add up to a whole tick but for rounding still run it. */
const TICK_ROUNDING = 1e-6;

const tickLength = between(0, 3600);
const frameLength = between(0, Number.MAX_VALUE);

/** Runs one tick, of the world's own length unless another is given. */
export function stepCharacters<W extends CharacterWorld>(world: W, seconds?: number): W {
  const state = stateOf(world);
  if (seconds !== undefined) tickLength('seconds', seconds);
  if (seconds !== undefined && seconds < VANISHING) return world;
  const { roster, settings, components } = state;
  roster.refresh();
  state.sim.seconds = seconds ?? settings.tick;
  tick(state);
  state.canInterpolate = false;
  if (settings.transform) writeTransform(settings.transform, roster, components.Position, components.Rotation);
  return world;
}

/** Runs as many fixed ticks as are due, calling `beforeTick` ahead of each, and then interpolates. */
export function updateCharacters<W extends CharacterWorld>(
  world: W,
  frameSeconds: number,
  beforeTick?: (world: W, seconds: number) => void,
): W {
  const state = stateOf(world);
  frameLength('frameSeconds', frameSeconds);
  if (beforeTick !== undefined && typeof beforeTick !== 'function') reject('beforeTick', 'a function', beforeTick);
  const { roster, settings, components } = state;
  roster.refresh();

  const due = takeDueTicks(state, frameSeconds);
  if (due === 0) carryInput(components, roster);
  else keepFrameInput(components, roster);
  for (let i = 0; i < due; i++) {
    if (i > 0) repeatFrameInput(components, roster);
    beforeTick?.(world, settings.tick);
    // The game may have done anything to the world just now.
    stateOf(world).roster.refresh();
    interpolatedTick(state);
  }
  draw(state);
  return world;
}

/** The share of a tick that `updateCharacters` has yet to run, for interpolating a game's own state. */
export function getTickFraction(world: CharacterWorld): number {
  const { accumulated, settings } = stateOf(world);
  return accumulated / settings.tick;
}

function takeDueTicks(state: State, frameSeconds: number): number {
  const { tick, maxTicksPerFrame } = state.settings;
  const total = state.accumulated + frameSeconds;
  const due = Math.floor(total / tick + TICK_ROUNDING);
  // Catching up on everything after a hitch would make the next frame late as well.
  state.accumulated = due > maxTicksPerFrame ? 0 : Math.max(total - due * tick, 0);
  return Math.min(due, maxTicksPerFrame);
}

function tick(state: State): void {
  runTick(state.sim, state.schedule, state.roster.ids, state.roster.count);
  state.ticks++;
}

function interpolatedTick(state: State): void {
  const { sim, roster } = state;
  sim.seconds = state.settings.tick;
  if (!state.canInterpolate) state.components.Previous.lag.fill(0);
  rememberPoses(sim, roster.ids, 0, roster.count);
  tick(state);
  smoothSteps(sim, roster.ids, 0, roster.count);
  state.canInterpolate = true;
}

function draw({ sim, roster, settings, components, accumulated, canInterpolate }: State): void {
  sim.blend = canInterpolate ? accumulated / settings.tick : 1;
  interpolatePoses(sim, roster.ids, 0, roster.count);
  if (settings.transform)
    writeTransform(settings.transform, roster, components.RenderPosition, components.RenderRotation);
}
