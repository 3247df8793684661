// Turns each capsule to oppose its own gravity.

import { BLOCKING } from '../../collision/filter';
import { MAX_ACCELERATION } from '../../components/limits';
import { Angle } from '../../math/angle';
import { Quat } from '../../math/quat';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import type { Simulation } from '../context/simulation';
import { wake } from '../context/sleep';
import { findDepenetration } from '../motion/find-depenetration';

/** Radians. A smaller turn is rounding. */
const ALIGNED = 1e-12;
/** The cosine of a turn after which the floor has to be found anew: 10 degrees. */
const SHARP_TURN = 0.985;

const up = new Vec3();
const oldUp = new Vec3();
const forward = new Vec3();
const depenetration = new Vec3();
const inherited = new Vec3();
const turn = new Quat();
const facing = new Quat();
const twist = new Angle();

export function gravitySystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { Gravity, UpFrame } = sim.components;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    if ((Gravity.custom[id] | UpFrame.turned[id]) === 0) continue;
    sanitizeFrame(sim, id);
    const m = sim.load(id);
    if (findUp(m)) turnCapsule(m);
  }
}

function sanitizeFrame({ components: { UpFrame } }: Simulation, id: number): void {
  turn.load(UpFrame, id);
  if (Math.abs(turn.x * turn.x + turn.y * turn.y + turn.z * turn.z + turn.w * turn.w - 1) < ALIGNED) return;
  turn.normalize();
  turn.store(UpFrame, id);
}

/** Sets `up` to the axis that the capsule should have. False if the capsule has that axis already. */
function findUp({ components: { Gravity }, id, frame }: Mover): boolean {
  up.clear();
  up.y = 1;
  if (Gravity.custom[id] !== 0) {
    up.load(Gravity, id);
    if (!(Math.abs(up.x) + Math.abs(up.y) + Math.abs(up.z) <= MAX_ACCELERATION)) {
      Gravity.x[id] = Gravity.y[id] = Gravity.z[id] = Gravity.custom[id] = 0;
      return false;
    }
    up.negate();
    // Without gravity, up stays as it was.
    if (!up.normalize()) return false;
  }
  return Math.abs(up.x - frame.up.x) + Math.abs(up.y - frame.up.y) + Math.abs(up.z - frame.up.z) > ALIGNED;
}

/**
 * Turns the capsule's axis to `up`:
 * about the feet for a new or teleported character, since the game placed those, and otherwise about the centre.
 */
function turnCapsule(m: Mover): void {
  const { Position, Last, Inherited } = m.components;
  const { id, frame, position } = m;
  const arriving = Last.placed[id] === 0;
  oldUp.copy(frame.up);
  inherited.load(Inherited, id);
  frame.toWorld(inherited);
  facing.load(m.components.Rotation, id);
  facing.normalize();
  forward.clear();
  forward.z = 1;
  facing.rotate(forward);
  // A half turn is made by rolling, so that the character still faces the same way.
  forward.flatten(oldUp);
  turn.between(oldUp, up, forward.normalize() ? forward : frame.ahead);
  frame.rotation.compose(turn, frame.rotation);
  frame.rotation.normalize();
  frame.update();
  m.updatePlane();

  if (!arriving) {
    position.x += ((oldUp.x - up.x) * m.height) / 2;
    position.y += ((oldUp.y - up.y) * m.height) / 2;
    position.z += ((oldUp.z - up.z) * m.height) / 2;
    frame.toLocal(position);
    if (!findDepenetration(m, BLOCKING, depenetration)) return;
    position.add(depenetration);
    frame.toWorld(position);
    position.store(Position, id);
    position.store(Last, id);
  }
  if (oldUp.x * up.x + oldUp.y * up.y + oldUp.z * up.z < SHARP_TURN) Last.placed[id] = 0;
  wake(m.components, id);
  turnFacing(m, arriving);
  keepFrame(m);
  if (inherited.isZero()) return;
  frame.toLocal(inherited);
  inherited.store(Inherited, id);
}

function turnFacing({ components: { Rotation }, id, frame }: Mover, arriving: boolean): void {
  if (arriving) {
    // The game may have given the character a rotation that is upright already.
    oldUp.clear();
    oldUp.y = 1;
    facing.rotate(oldUp);
    turn.between(oldUp, up, forward.isZero() ? frame.ahead : forward);
  }
  facing.compose(turn, facing);
  facing.store(Rotation, id);
}

/**
 * Stores the frame. Back at Y up the frame is only a yaw,
 * which moves to the control rotation so that the fast paths apply again.
 */
function keepFrame({ components: { UpFrame, Input }, id, frame }: Mover): void {
  UpFrame.turned[id] = up.x === 0 && up.y === 1 && up.z === 0 ? 0 : 1;
  if (UpFrame.turned[id] === 0) {
    twist.cos = frame.rotation.w;
    twist.sin = frame.rotation.y;
    twist.measure();
    Input.yaw[id] += 2 * twist.radians;
    frame.reset();
  }
  frame.rotation.store(UpFrame, id);
}
