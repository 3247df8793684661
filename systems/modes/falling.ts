import { Vec3 } from '../../collision/vec3';
import { Drive, drive } from '../motion/drive';
import type { Mover } from '../motion/mover';

/** Seconds. An apex nearer than this to either end of a sub-step is not worth a sub-step of its own. */
const SHORTEST_SPLIT = 1e-6;

const air = new Drive();
const before = new Vec3();
const slope = new Vec3();

/** Shortens the sub-step to end at the apex, if it holds one, so that a ceiling just below that is still met. */
export function splitAtApex(m: Mover): void {
  const { velocity, profile } = m;
  if (velocity.y <= 0) return;
  const toApex = m.components.MovementMode.holdLeft[m.id] + velocity.y / profile.gravity;
  if (toApex > SHORTEST_SPLIT && toApex < m.seconds - SHORTEST_SPLIT) m.seconds = toApex;
}

/** Updates the velocity by air control and gravity, and proposes the move that integrates it exactly. */
export function proposeFall(m: Mover): void {
  const { velocity, move, profile, seconds } = m;
  m.constrain(velocity);
  before.copy(velocity);
  velocity.y = 0;
  steer(m);

  const held = Math.min(m.components.MovementMode.holdLeft[m.id], seconds);
  velocity.y = Math.max(before.y - profile.gravity * (seconds - held), -profile.terminalSpeed);
  move.x = ((before.x + velocity.x) / 2) * seconds;
  move.y = before.y * held + ((before.y + velocity.y) / 2) * (seconds - held);
  move.z = ((before.z + velocity.z) / 2) * seconds;
  m.constrain(velocity);
  m.constrain(move);
}

function steer(m: Mover): void {
  const { velocity, profile } = m;
  const { acceleration } = air;
  const slow = velocity.x * velocity.x + velocity.z * velocity.z < profile.airBoostSpeed * profile.airBoostSpeed;
  const control = slow ? Math.min(profile.airControl * profile.airBoost, 1) : profile.airControl;
  air.takeInput(m);
  acceleration.x *= control;
  acceleration.z *= control;
  if (findSlope(m) && acceleration.opposes(slope)) acceleration.flatten(slope);
  air.friction = profile.airFriction;
  air.deceleration = profile.airBrakingDeceleration;
  drive(m, air);
}

/** The way down a steep face that the foot is sliding on. Steering against that would cling to it. */
function findSlope({ components: { FloorState }, id }: Mover): boolean {
  if (FloorState.hit[id] === 0 || FloorState.walkable[id] !== 0) return false;
  slope.x = FloorState.normalX[id];
  slope.z = FloorState.normalZ[id];
  return slope.normalize();
}
