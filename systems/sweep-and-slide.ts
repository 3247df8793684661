// Carries out each proposed move against the level.
import { Mode } from '../components/movement-mode';
import { walkOnFloor } from './modes/walking';
import { Feature } from './motion/tick';
import type { Simulation } from './simulation';

export function sweepAndSlideSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { mover: m, behaviours } = sim;
  const { version } = sim.tick;
  const { Position, Velocity, MovementMode, Last, Step, StepFrom } = sim.components;
  const steered = (sim.features & Feature.Steering) !== 0;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    m.loadMove(id);
    if (Last.settledIn[id] === version && m.move.isZero()) continue;
    Last.settledIn[id] = 0;

    m.load(id);
    m.velocity.load(Velocity, id);
    m.position.store(StepFrom, id);
    if (steered) m.steering = Step.steering[id];
    const mode = MovementMode.mode[id];
    if (mode === Mode.Walking) walkOnFloor(m);
    else behaviours[mode].carryOut(m);
    Step.groundY[id] = m.floor.point.y;
    m.position.store(Position, id);
    m.velocity.store(Velocity, id);
  }
  m.steering = 0;
}
