// A walker's move when one plain wall is in the way, and it slides along that.
import { SINGLE } from '../../collision/probe';
import { Hit } from '../../collision/shapes';
import { EventType } from '../../components/events';
import { Mode } from '../../components/movement-mode';
import type { Profile } from '../../components/profile';
import { Planes } from '../../math/planes';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import { CHUNK } from '../context/tick';
import { markWall } from '../motion/report';
import { STEP_TOLERANCE } from '../motion/step-detection';
import { askSweep, at, body, firstSweeps, floors, secondSweeps, step, takeUp } from './batch';
import { endMove } from './footing';

// What becomes of each character if its slide is clear.
const END = 0;
const GROUND_Y = 3;
const VELOCITY_X = 4;
const VELOCITY_Z = 5;
const STRIDE = 6;
const outcomes = new Float64Array(CHUNK * STRIDE);

const wall = new Hit();
const line = new Vec3();
const heading = new Vec3();
const planes = new Planes();

/** If the first sweep has met such a wall, asks about the slide. */
export function askSlide(m: Mover, i: number, id: number): void {
  const { probe, components: c } = m;
  const { MovementMode, FloorState, TickState, ProposedMove } = c;
  const profile = m.profiles[MovementMode.profile[id]];
  if (MovementMode.mode[id] !== Mode.Walking || !hasPlainSettings(m, id, profile)) return;
  takeUp(c, id, profile);
  const record = firstSweeps[i];
  if (probe.slots.hasDropped(record) || !probe.slots.readResult(record, body, at, wall)) return;
  const moveX = ProposedMove.x[id];
  const moveZ = ProposedMove.z[id];
  const slopeX = FloorState.slopeX[id];
  const slopeZ = FloorState.slopeZ[id];
  const rise = slopeX * moveX + slopeZ * moveZ;
  const { fraction: made, normal } = wall;
  const groundY = FloorState.pointY[id] + rise * made;
  // Anything lower may be a step, by `measureFromRiser`, and a wall that leans over a slope may be ducked.
  const lowest =
    groundY + profile.stepHeight + 2 * STEP_TOLERANCE + 2 * body.radius * (Math.abs(slopeX) + Math.abs(slopeZ));
  const upright =
    Math.abs(normal.y) < Math.min(wall.minWalkableNormalY, profile.minWalkableNormalY) && (normal.y >= 0 || rise <= 0);
  if (
    !upright ||
    wall.point.y <= lowest ||
    c.ColliderState.flags[wall.entity] !== 0 ||
    probe.slots.beganOverlapping(record, body)
  )
    return;

  // As `Way` steers.
  line.x = normal.x + normal.y * slopeX;
  line.z = normal.z + normal.y * slopeZ;
  if (!line.normalize()) return;
  planes.count = 0;
  planes.add(line);
  heading.x = moveX;
  heading.y = 0;
  heading.z = moveZ;
  planes.slide(heading);
  step.x = heading.x * (1 - made);
  step.z = heading.z * (1 - made);
  step.y = slopeX * step.x + slopeZ * step.z;
  if (step.isZero()) return;

  at.x += moveX * made;
  at.y += rise * made;
  at.z += moveZ * made;
  secondSweeps[i] = askSweep(probe, c, id, profile, true);
  const outcome = i * STRIDE;
  at.write(outcomes, outcome + END);
  outcomes[outcome + GROUND_Y] = groundY + step.y;
  // Summed from zero, as in `walk`, so that even the sign of a zero agrees.
  outcomes[outcome + VELOCITY_X] = (0 + moveX * made + step.x) / TickState.seconds[id];
  outcomes[outcome + VELOCITY_Z] = (0 + moveZ * made + step.z) / TickState.seconds[id];
}

function hasPlainSettings(
  { components: { FloorState, TickState }, tick, fenced }: Mover,
  id: number,
  profile: Profile,
): boolean {
  const alone = fenced === false || TickState.firstFence[id] === TickState.lastFence[id];
  const slides = profile.keepSpeed === false && profile.headOnCosine > 1 && profile.maxSlides > 0;
  return alone && slides && FloorState.onEdge[id] === 0 && id !== tick.traced;
}

/** Does what `walk` would. False, with nothing changed, unless a slide was asked about and is clear. */
export function graze(m: Mover, i: number, id: number): boolean {
  const { slots } = m.probe;
  const record = secondSweeps[i];
  if (record === SINGLE || !slots.hasDropped(record)) return false;
  const { components: c } = m;
  const { Velocity, MovementMode, TickState } = c;
  const profile = m.profiles[MovementMode.profile[id]];
  takeUp(c, id, profile);
  slots.readResult(firstSweeps[i], body, at, wall);
  if (profile.hitEvents === true) m.events.add(EventType.Hit, id, wall.entity, wall.point, wall.normal);
  markWall(m, id, wall.normal);

  const outcome = i * STRIDE;
  at.read(outcomes, outcome + END);
  Velocity.x[id] = outcomes[outcome + VELOCITY_X];
  Velocity.y[id] = 0;
  Velocity.z[id] = outcomes[outcome + VELOCITY_Z];
  TickState.groundY[id] = outcomes[outcome + GROUND_Y];
  floors[i] = endMove(m, id, record);
  return true;
}
