// Works out where to draw each character between ticks. Nothing here feeds the simulation.
import type { Components } from '../components';
import { MAX_COORDINATE } from '../components/limits';
import type { Simulation } from './simulation';

/** Metres. A smaller lag is invisible, and is dropped so that the drawn height ends exactly on the real one. */
const NO_LAG = 1e-4;

/** Whether a game has moved the character since the last tick. Nothing is blended across that. */
function wasTeleported({ Position, Last }: Components, id: number): boolean {
  return (
    Last.placed[id] === 0 ||
    Position.x[id] !== Last.x[id] ||
    Position.y[id] !== Last.y[id] ||
    Position.z[id] !== Last.z[id]
  );
}

/** `Position`, unless a game has written something impossible there, which the next tick will undo. */
function soundPosition({ Position, Last }: Components, id: number): Components['Position'] {
  return Math.max(Math.abs(Position.x[id]), Math.abs(Position.y[id]), Math.abs(Position.z[id])) <= MAX_COORDINATE
    ? Position
    : Last;
}

/** Runs before a tick. */
export function rememberPoses({ components: c }: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { Rotation, FloorState, Previous } = c;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    const teleported = wasTeleported(c, id);
    const position = soundPosition(c, id);
    Previous.x[id] = position.x[id];
    Previous.y[id] = position.y[id];
    Previous.z[id] = position.z[id];
    Previous.rotationX[id] = Rotation.x[id];
    Previous.rotationY[id] = Rotation.y[id];
    Previous.rotationZ[id] = Rotation.z[id];
    Previous.rotationW[id] = Rotation.w[id];
    Previous.grounded[id] = teleported ? 0 : FloorState.grounded[id];
    Previous.lagBefore[id] = teleported ? 0 : Previous.lag[id];
  }
}

/** Runs after a tick. A walker is drawn following its floor's slope at once, and any other change of height gradually. */
export function smoothSteps(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { Position, FloorState, MovementMode, Previous } = sim.components;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    const { stepSmoothingTime, stepHeight } = sim.profiles[MovementMode.profile[id]];
    let lag = Previous.lagBefore[id];
    if (Previous.grounded[id] !== 0 && FloorState.grounded[id] !== 0) {
      const x = Position.x[id] - Previous.x[id];
      const z = Position.z[id] - Previous.z[id];
      const slopeRise = -(FloorState.normalX[id] * x + FloorState.normalZ[id] * z) / FloorState.normalY[id];
      lag -= Position.y[id] - Previous.y[id] - slopeRise;
    }
    lag *= stepSmoothingTime / (stepSmoothingTime + sim.seconds);
    Previous.lag[id] = Math.abs(lag) > NO_LAG ? Math.min(Math.max(lag, -stepHeight), stepHeight) : 0;
  }
}

/** Writes `RenderPosition` and `RenderRotation`, `sim.blend` of the way through the last tick. */
export function interpolatePoses(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { components: c } = sim;
  const { Rotation, Previous, RenderPosition, RenderRotation } = c;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    const exact = sim.blend === 1 || wasTeleported(c, id);
    const back = exact ? 0 : 1 - sim.blend;
    const position = soundPosition(c, id);
    const lag = exact ? 0 : Previous.lag[id] + (Previous.lagBefore[id] - Previous.lag[id]) * back;
    RenderPosition.x[id] = position.x[id] + (Previous.x[id] - position.x[id]) * back;
    RenderPosition.y[id] = position.y[id] + (Previous.y[id] - position.y[id]) * back + lag;
    RenderPosition.z[id] = position.z[id] + (Previous.z[id] - position.z[id]) * back;

    const fromX = Previous.rotationX[id];
    const fromY = Previous.rotationY[id];
    const fromZ = Previous.rotationZ[id];
    const fromW = Previous.rotationW[id];
    const agreement = fromX * Rotation.x[id] + fromY * Rotation.y[id] + fromZ * Rotation.z[id] + fromW * Rotation.w[id];
    const weight = agreement < 0 ? -back : back;
    const x = Rotation.x[id] * (1 - back) + fromX * weight;
    const y = Rotation.y[id] * (1 - back) + fromY * weight;
    const z = Rotation.z[id] * (1 - back) + fromZ * weight;
    const w = Rotation.w[id] * (1 - back) + fromW * weight;
    const length = Math.sqrt(x * x + y * y + z * z + w * w);
    // A rotation that a game has spoilt is drawn as it last was.
    if (!(length > 0 && length < Infinity)) continue;
    RenderRotation.x[id] = x / length;
    RenderRotation.y[id] = y / length;
    RenderRotation.z[id] = z / length;
    RenderRotation.w[id] = w / length;
  }
}
