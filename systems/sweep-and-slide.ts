// Carries out each proposed move against the level.
import { EventType } from '../components/events';
import { Mode } from '../components/movement-mode';
import type { Mover } from './motion/mover';
import { slide } from './motion/slide';
import { land } from './motion/transitions';
import { walk } from './motion/walk';
import type { Simulation } from './simulation';

export function sweepAndSlideSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { mover: m } = sim;
  const { version } = sim.tick;
  const { Position, Velocity, MovementMode, FloorState, Last, Step, StepFrom } = sim.components;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    m.loadMove(id);
    if (Last.settledIn[id] === version && m.move.isZero()) continue;
    Last.settledIn[id] = 0;

    m.load(id);
    m.velocity.load(Velocity, id);
    m.position.store(StepFrom, id);
    m.limits.reach = m.profile.snapLength + m.profile.skin;
    m.probe.lead(m.limits);

    if (MovementMode.mode[id] === Mode.Walking) {
      m.floor.loadRamp(FloorState, id);
      walk(m);
    } else {
      fall(m);
    }
    Step.groundY[id] = m.floor.point.y;
    m.position.store(Position, id);
    m.velocity.store(Velocity, id);
  }
}

function fall(m: Mover): void {
  const { id, velocity, move } = m;
  const { MovementMode, FloorState, Contacts, Step, StepFrom, StepMove, StepGain } = m.components;
  const gainX = StepGain.x[id];
  const gainY = StepGain.y[id];
  const gainZ = StepGain.z[id];
  FloorState.hit[id] = FloorState.walkable[id] = FloorState.collider[id] = 0;
  const landed = slide(m);

  const unused = landed ? m.left * m.seconds : 0;
  const spent = m.seconds - unused;
  MovementMode.bufferLeft[id] = Math.max(MovementMode.bufferLeft[id] - spent, 0);
  MovementMode.coyoteLeft[id] = Math.max(MovementMode.coyoteLeft[id] - spent, 0);
  // A held jump would cling to a ceiling.
  MovementMode.holdLeft[id] = Contacts.onCeiling[id] ? 0 : Math.max(MovementMode.holdLeft[id] - spent, 0);
  if (!landed) {
    if (Step.rising[id] !== 0 && velocity.y <= 0) m.emit(EventType.Apex, 0, m.position, velocity);
    return;
  }

  // Walking gets the unused time, so air control and gravity do not.
  velocity.x -= gainX * m.left;
  velocity.y -= gainY * m.left;
  velocity.z -= gainZ * m.left;
  Step.timeLeft[id] += unused;
  Step.seconds[id] = spent;
  m.position.store(StepFrom, id);
  move.clear();
  move.store(StepMove, id);
  land(m);
}
