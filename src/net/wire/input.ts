// One tick of a player's input, as eleven bytes. Both sides apply the bytes, so both apply the same.
import { type CharacterWorld, takeMovementInput } from 'bitecs-character';

export const INPUT_BYTES = 11;

// Three i8 of direction, two i16 of yaw and pitch, a byte of flags, one of the game's own buttons, and a u16 of
// how far in the past the client was showing the others.
const YAW = 3;
const PITCH = 5;
const FLAGS = 7;
const BUTTONS = 8;
const VIEW_LAG = 9;
enum Flag {
  Jump = 1,
  JumpHeld = 2,
  Crouch = 4,
  Drop = 8,
}
const FULL_TILT = 127;
const STEPS_PER_RADIAN = 32768 / Math.PI;
/** A client shows the others only at whole steps, so an input says exactly what was shown. */
export const VIEW_STEPS_PER_TICK = 64;

/** What a game does with its own buttons. The function runs before the tick, on both sides and again in replays. */
export type Act = (eid: number, buttons: number, tick: number) => void;

const viewOf = (input: Uint8Array): DataView => new DataView(input.buffer, input.byteOffset, INPUT_BYTES);

/** Encodes what the game has put in a character's `Input`, with any pending input. */
export function captureInput(world: CharacterWorld, eid: number, buttons: number, viewLag: number): Uint8Array {
  const { Input } = world.characters;
  const input = new Uint8Array(INPUT_BYTES);
  const view = viewOf(input);
  const direction = takeMovementInput(world, eid);
  const length = Math.max(Math.sqrt(direction.reduce((sum, value) => sum + value * value, 0)), 1);
  // A DataView writes anything that is not finite as zero, and wraps angles.
  for (const [axis, value] of direction.entries()) view.setInt8(axis, Math.round((value / length) * FULL_TILT));
  view.setInt16(YAW, Math.round(Input.yaw[eid] * STEPS_PER_RADIAN), true);
  view.setInt16(PITCH, Math.round(Input.pitch[eid] * STEPS_PER_RADIAN), true);
  input[FLAGS] =
    (Input.jump[eid] ? Flag.Jump : 0) |
    (Input.jumpHeld[eid] ? Flag.JumpHeld : 0) |
    (Input.crouch[eid] ? Flag.Crouch : 0) |
    (Input.drop[eid] ? Flag.Drop : 0);
  input[BUTTONS] = buttons;
  view.setUint16(VIEW_LAG, Math.min(Math.max(viewLag * VIEW_STEPS_PER_TICK, 0), 0xffff), true);
  return input;
}

/** Ticks from the moment at which the client was showing the others to the input's own tick. */
export const viewLagOf = (input: Uint8Array): number => viewOf(input).getUint16(VIEW_LAG, true) / VIEW_STEPS_PER_TICK;

/** Writes an encoded input into a character's `Input`. Any bytes at all are a valid input. */
export function applyInput(
  { characters: { Input } }: CharacterWorld,
  eid: number,
  input: Uint8Array,
  tick: number,
  act?: Act,
): void {
  const view = viewOf(input);
  Input.x[eid] = view.getInt8(0) / FULL_TILT;
  Input.y[eid] = view.getInt8(1) / FULL_TILT;
  Input.z[eid] = view.getInt8(2) / FULL_TILT;
  Input.yaw[eid] = view.getInt16(YAW, true) / STEPS_PER_RADIAN;
  Input.pitch[eid] = view.getInt16(PITCH, true) / STEPS_PER_RADIAN;
  Input.roll[eid] = 0;
  Input.jump[eid] = input[FLAGS] & Flag.Jump ? 1 : 0;
  Input.jumpHeld[eid] = input[FLAGS] & Flag.JumpHeld ? 1 : 0;
  Input.crouch[eid] = input[FLAGS] & Flag.Crouch ? 1 : 0;
  Input.drop[eid] = input[FLAGS] & Flag.Drop ? 1 : 0;
  act?.(eid, input[BUTTONS], tick);
}

/**
 * The best guess at an input that has not come: the last one, without its presses. With `idle`, without movement too.
 */
export function guessInput(last: Uint8Array, idle: boolean): Uint8Array {
  const guess = last.slice();
  guess[FLAGS] &= ~(Flag.Jump | Flag.Drop);
  guess[BUTTONS] = 0;
  if (idle) guess.fill(0, 0, YAW);
  return guess;
}
