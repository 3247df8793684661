// Applies the tick's impulses and forces, and then its launch.

import { limitVelocity } from '../../components/limits';
import { isOnGround, Mode } from '../../components/movement-mode';
import { FORCE_REQUESTS, Request } from '../../components/pending';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import type { Simulation } from '../context/simulation';
import { wake } from '../context/sleep';
import { takeOff } from '../motion/change-mode';
import { keepLaunch } from '../motion/launched';
import { toBaseFrame, toWorldFrame } from '../motion/platform/inherited';

const PUSHES = Request.Force | Request.Impulse;

const gain = new Vec3();
const force = new Vec3();

export function forcesSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { MovementMode, Pending } = sim.components;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    const requests = Pending.requests[id];
    if ((requests & FORCE_REQUESTS) === 0) continue;
    Pending.requests[id] &= ~FORCE_REQUESTS;
    if (MovementMode.mode[id] === Mode.None) continue;
    wake(sim.components, id);
    const m = sim.load(id);
    if ((requests & PUSHES) !== 0) push(m, requests);
    if ((requests & Request.Launch) !== 0) launch(m, requests);
    limitVelocity(m.velocity);
    m.store();
  }
}

function push(m: Mover, requests: number): void {
  const { PendingImpulse, PendingForce, MovementMode, TickState } = m.components;
  const { id, profile } = m;
  const seconds = TickState.duration[id];
  gain.clear();
  force.clear();
  if ((requests & Request.Impulse) !== 0) gain.load(PendingImpulse, id);
  if ((requests & Request.Force) !== 0) force.load(PendingForce, id);
  gain.x = (gain.x + force.x * seconds) / profile.mass;
  gain.y = (gain.y + force.y * seconds) / profile.mass;
  gain.z = (gain.z + force.z * seconds) / profile.mass;
  m.frame.toLocal(gain);
  m.velocity.add(gain);
  if (isOnGround(MovementMode.mode[id]) && gain.y > m.gravity * seconds) takeOff(m, Mode.Falling);
}

function launch(m: Mover, requests: number): void {
  const { velocity, id } = m;
  if (m.components.MovementMode.mode[id] !== Mode.Projectile) takeOff(m, Mode.Falling);
  gain.load(m.components.PendingLaunch, id);
  m.frame.toLocal(gain);
  keepLaunch(m, gain, (requests & Request.ReplaceHorizontal) !== 0);
  toBaseFrame(m, velocity);
  if ((requests & Request.ReplaceHorizontal) !== 0) velocity.x = velocity.z = 0;
  if ((requests & Request.ReplaceVertical) !== 0) velocity.y = 0;
  velocity.add(gain);
  toWorldFrame(m, velocity);
  m.components.MovementMode.holdLeft[id] = 0;
}
