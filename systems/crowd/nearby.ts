// The nearest neighbours of the walker that is steering, in its own frame.

import * as agent from '../../collision/agent-layout';
import type { Agents } from '../../collision/agents';
import { rowOf } from '../../collision/agents';
import type { Probe } from '../../collision/probe';
import { DOUBLE_ZERO } from '../../math/double-zero';
import type { Frame } from '../../math/frame';
import { Vec3 } from '../../math/vec3';
import type { Character } from '../context/mover';

export class Neighbour {
  id = 0;
  /** The unit direction to the neighbour, seen from above. */
  readonly towards = new Vec3();
  /** Metres between the two axes. */
  distance = DOUBLE_ZERO;
  /** The sum of the two radii. */
  radii = DOUBLE_ZERO;
  laneBias = DOUBLE_ZERO;
  readonly velocity = new Vec3();
  /** The displacement that the neighbour's input or path asks for in this tick. */
  readonly intent = new Vec3();

  /** Loads all but where the agent is. */
  load(agents: Agents, frame: Frame, id: number): void {
    this.id = id;
    this.laneBias = agents.floats[rowOf(id) + agent.LANE_BIAS];
    agents.read(id, agent.VELOCITY, this.velocity);
    const pace = agents.floats[rowOf(id) + agent.PACE];
    agents.read(id, agent.HEADING, this.intent);
    this.intent.x *= pace;
    this.intent.y *= pace;
    this.intent.z *= pace;
    frame.toLocal(this.velocity);
    frame.toLocal(this.intent);
  }
}

export class Nearby {
  /** The walker, as the others see it. */
  readonly self = new Neighbour();
  /** Nearest first. */
  readonly neighbours = Array.from({ length: agent.MAX_NEAREST }, () => new Neighbour());
  count = 0;

  find({ agents, kernel }: Probe, { id, frame, profile }: Character): void {
    const { floats } = agents;
    this.count = kernel.findNearest(id, profile.avoidanceRange, profile.avoidanceMask);
    for (let i = 0; i < this.count; i++) {
      const neighbour = this.neighbours[i];
      const { towards } = neighbour;
      neighbour.load(agents, frame, agents.readNearest(i, towards));
      frame.toLocal(towards);
      const distance = Math.sqrt(towards.x * towards.x + towards.z * towards.z);
      towards.x /= distance;
      towards.z /= distance;
      neighbour.distance = distance;
      neighbour.radii = floats[rowOf(id) + agent.RADIUS] + floats[rowOf(neighbour.id) + agent.RADIUS];
    }
  }
}
