// The velocity of a walker that is pushing on within its speed limit, as most of a crowd is at any time.
import type { Components } from '../../components';
import type { Profile } from '../../components/profile';
import { AT_LIMIT, OVER_LIMIT } from '../motion/calc-velocity';

/** Does what `proposeWalk` would with all the time that is left. False, with nothing changed, for any other walker. */
export function proposeCruise(c: Components, id: number, profile: Profile): boolean {
  const { Velocity, MovementMode, FloorState, ColliderState, TickState, ShapedInput, ProposedMove } = c;
  const seconds = TickState.timeLeft[id];
  const inputX = ShapedInput.x[id];
  const inputZ = ShapedInput.z[id];
  const pushX = inputX * profile.acceleration;
  const pushZ = inputZ * profile.acceleration;
  const pushSquared = pushX * pushX + pushZ * pushZ;
  const limit = Math.sqrt(inputX * inputX + inputZ * inputZ) * (profile.maxSpeed * MovementMode.speedScale[id]);
  let x = Velocity.x[id];
  let z = Velocity.z[id];
  const usual = seconds <= profile.maxSubstep && profile.plane === null && MovementMode.crouched[id] === 0;
  const pushing = pushSquared > 0 && limit >= profile.minAnalogSpeed;
  if (!usual || !pushing || x * x + z * z > OVER_LIMIT * limit * (OVER_LIMIT * limit)) return false;

  const collider = FloorState.collider[id];
  const share = Math.min(profile.groundFriction * (collider === 0 ? 1 : ColliderState.friction[collider]) * seconds, 1);
  const stretch = Math.sqrt((x * x + z * z) / pushSquared);
  x += (pushX * stretch - x) * share;
  z += (pushZ * stretch - z) * share;
  const most = x * x + z * z > limit * limit * AT_LIMIT ? x * x + z * z : limit * limit;
  x += pushX * seconds;
  z += pushZ * seconds;
  const squared = x * x + z * z;
  const shrink = squared > most ? Math.sqrt(most / squared) : 1;

  Velocity.x[id] = x * shrink;
  Velocity.y[id] = 0;
  Velocity.z[id] = z * shrink;
  ProposedMove.x[id] = x * shrink * seconds;
  ProposedMove.y[id] = 0;
  ProposedMove.z[id] = z * shrink * seconds;
  TickState.seconds[id] = seconds;
  TickState.timeLeft[id] = 0;
  return true;
}
