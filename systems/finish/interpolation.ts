// Works out where to draw each character between ticks. Nothing here feeds the simulation.

import { ColliderFlag } from '../../components/collider-state';
import { Vec3 } from '../../math/vec3';
import { readSoundPosition, readUp, wasTeleported } from '../context/pose';
import type { Simulation } from '../context/simulation';
import { carryPoint } from '../motion/platform/collider-motion';

/** Metres. A smaller lag is invisible, and is dropped so that the drawn height ends exactly on the real one. */
const NO_LAG = 1e-4;

/** Seconds over which a correction fades from the drawn position. */
const CORRECTION_TIME = 0.08;

const from = new Vec3();
const position = new Vec3();
const up = new Vec3();

/** Before a tick: keeps the poses that interpolation will start from. @flatten */
export function rememberPoses({ components: c }: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { Rotation, FloorState, Previous } = c;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    const teleported = wasTeleported(c, id);
    readSoundPosition(c, id, position);
    Previous.x[id] = position.x;
    Previous.y[id] = position.y;
    Previous.z[id] = position.z;
    Previous.rotationX[id] = Rotation.x[id];
    Previous.rotationY[id] = Rotation.y[id];
    Previous.rotationZ[id] = Rotation.z[id];
    Previous.rotationW[id] = Rotation.w[id];
    Previous.grounded[id] = teleported ? 0 : FloorState.grounded[id];
    Previous.lagBefore[id] = teleported ? 0 : Previous.lag[id];
  }
}

/**
 * After a tick: updates the lag that hides steps.
 * A walker is drawn following its base and its slope at once, and any other rise or drop gradually.
 * @flatten */
export function smoothSteps(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { Position, FloorState, Previous, ColliderState } = sim.components;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    fadeCorrection(sim, id);
    const { stepSmoothingTime, stepHeight } = sim.profileOf(id);
    let lag = Previous.lagBefore[id];
    if (Previous.grounded[id] !== 0 && FloorState.grounded[id] !== 0) {
      from.load(Previous, id);
      if ((ColliderState.flags[FloorState.collider[id]] & ColliderFlag.Moved) !== 0) followBase(sim, id);
      readUp(sim.components, id, up);
      const x = FloorState.normalX[id];
      const y = FloorState.normalY[id];
      const z = FloorState.normalZ[id];
      const offSlope = x * (Position.x[id] - from.x) + y * (Position.y[id] - from.y) + z * (Position.z[id] - from.z);
      lag -= offSlope / (x * up.x + y * up.y + z * up.z);
    }
    lag *= stepSmoothingTime / (stepSmoothingTime + sim.tick.seconds);
    Previous.lag[id] = Math.abs(lag) > NO_LAG ? Math.min(Math.max(lag, -stepHeight), stepHeight) : 0;
  }
}

/** Takes `from` along with the character's base. */
function followBase(sim: Simulation, id: number): void {
  const m = sim.select(id);
  m.frame.toLocal(from);
  carryPoint(m, sim.components.FloorState.collider[id], from);
  m.frame.toWorld(from);
}

function fadeCorrection({ components: { DrawOffset }, tick }: Simulation, id: number): void {
  from.load(DrawOffset, id);
  if (from.isZero()) return;
  const visible = Math.abs(from.x) + Math.abs(from.y) + Math.abs(from.z) > NO_LAG;
  const kept = visible ? CORRECTION_TIME / (CORRECTION_TIME + tick.seconds) : 0;
  DrawOffset.x[id] *= kept;
  DrawOffset.y[id] *= kept;
  DrawOffset.z[id] *= kept;
}

/** Writes `RenderPosition` and `RenderRotation`, `sim.blend` of the way through the last tick. @flatten */
export function interpolatePoses(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { components: c } = sim;
  const { Rotation, Previous, DrawOffset, RenderPosition, RenderRotation } = c;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    const exact = sim.blend === 1 || wasTeleported(c, id);
    const back = exact ? 0 : 1 - sim.blend;
    readSoundPosition(c, id, position);
    const lag = exact ? 0 : Previous.lag[id] + (Previous.lagBefore[id] - Previous.lag[id]) * back;
    readUp(c, id, up);
    RenderPosition.x[id] = position.x + (Previous.x[id] - position.x) * back + lag * up.x + DrawOffset.x[id];
    RenderPosition.y[id] = position.y + (Previous.y[id] - position.y) * back + lag * up.y + DrawOffset.y[id];
    RenderPosition.z[id] = position.z + (Previous.z[id] - position.z) * back + lag * up.z + DrawOffset.z[id];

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
