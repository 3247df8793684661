// Carries out each proposed move against the level.
import { Mode } from '../components/movement-mode';
import type { Mover } from './motion/mover';
import { slide } from './motion/slide';
import { startWalking } from './motion/transitions';
import { walk } from './motion/walk';
import type { Simulation } from './simulation';

export function sweepAndSlideSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { mover: m } = sim;
  const { version } = sim.level;
  const { Position, Velocity, MovementMode, FloorState, Last, Step } = sim.components;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    m.loadMove(id);
    if (Last.settledIn[id] === version && m.move.isZero()) continue;
    Last.settledIn[id] = 0;

    m.load(id);
    m.velocity.load(Velocity, id);
    Step.fromX[id] = m.position.x;
    Step.fromY[id] = m.position.y;
    Step.fromZ[id] = m.position.z;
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
  const { MovementMode, FloorState, Contacts, Step } = m.components;
  // Half the change of horizontal velocity over the sub-step.
  const gainX = velocity.x - move.x / m.seconds;
  const gainZ = velocity.z - move.z / m.seconds;
  FloorState.hit[id] = FloorState.walkable[id] = FloorState.collider[id] = 0;
  const landed = slide(m);

  const unused = landed ? m.left * m.seconds : 0;
  const spent = m.seconds - unused;
  MovementMode.bufferLeft[id] = Math.max(MovementMode.bufferLeft[id] - spent, 0);
  MovementMode.coyoteLeft[id] = Math.max(MovementMode.coyoteLeft[id] - spent, 0);
  // A held jump would cling to a ceiling.
  MovementMode.holdLeft[id] = Contacts.onCeiling[id] ? 0 : Math.max(MovementMode.holdLeft[id] - spent, 0);
  if (!landed) return;

  // Walking gets the unused time, so air control does not.
  velocity.x -= 2 * gainX * m.left;
  velocity.z -= 2 * gainZ * m.left;
  Step.timeLeft[id] += unused;
  Step.seconds[id] = spent;
  Step.fromX[id] = m.position.x;
  Step.fromY[id] = m.position.y;
  Step.fromZ[id] = m.position.z;
  Step.moveX[id] = Step.moveY[id] = Step.moveZ[id] = 0;
  startWalking(m);
}
