// Readies avoidance, before the velocity system: notes each character's velocity, and turns its input by its lane bias.

import * as agent from '../../collision/agent-layout';
import { rowOf } from '../../collision/agents';
import { Vec3 } from '../../math/vec3';
import { MotionOverride } from '../context/motion-override';
import type { Character } from '../context/mover';
import type { Simulation } from '../context/simulation';
import { toWorldTime } from '../context/time-scale';
import { bearRight } from './lane-bias';
import { findIntent, isAvoiding } from './prediction';

const intent = new Vec3();
const added = new Vec3();

export function steeringSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { agents } = sim.probe;
  const { MovementMode, Crowding } = sim.components;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    const m = sim.select(id);
    const mode = MovementMode.mode[id];
    if (Crowding.laneBias[id] !== 0) {
      findIntent(m, mode, intent);
      // Only avoiders update their bias, so a walker that has stopped would pass its last bias on to others for ever.
      if (m.profile.avoidance && isAvoiding(m, mode, intent)) bearRight(m);
      else Crowding.laneBias[id] = 0;
    }
    if (m.overrides !== 0) overrideVelocity(m, mode);
    toWorldTime(m, m.velocity);
    m.frame.toWorld(m.velocity);
    agents.write(id, agent.VELOCITY, m.velocity);
    agents.floats[rowOf(id) + agent.LANE_BIAS] = Crowding.laneBias[id];
  }
}

/** Makes `m.velocity` what a path or root motion is about to impose. */
function overrideVelocity(m: Character, mode: number): void {
  const { components: c, id, overrides, velocity } = m;
  if ((overrides & (MotionOverride.Override | MotionOverride.Outright)) !== 0) {
    findIntent(m, mode, intent);
    velocity.x = intent.x / c.TickState.duration[id];
    velocity.z = intent.z / c.TickState.duration[id];
  }
  if ((overrides & MotionOverride.Additive) === 0) return;
  added.load(c.AdditiveVelocity, id);
  velocity.add(added);
}
