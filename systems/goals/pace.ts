// How fast a follower asks to go among others. At full speed it would slither to and fro along those who block it.
import { Aim, Progress } from '../../components/follower';
import type { Vec3 } from '../../math/vec3';
import type { Simulation } from '../context/simulation';

/** The share of its top speed below which a follower is being held up. */
const HELD_UP = 0.8;
/** The share of its top speed that a held-up follower asks for beyond its headway. */
const PRESSING = 0.25;
/** Ticks of acceleration that it asks for at least. With fewer, nobody is given precedence, and narrow gaps clog. */
const MIN_PRESSING_TICKS = 4.5;

/** Whether other characters may be what has slowed a follower on its way. */
export function isHeldUp(sim: Simulation, id: number): boolean {
  const { Follower, Contacts, MovementMode } = sim.components;
  const { maxSpeed, characterCollision, avoidance } = sim.profileOf(id);
  if (Follower.aim[id] === Aim.Nothing || Follower.progress[id] !== Progress.Underway) return false;
  const x = Contacts.velocityX[id];
  const z = Contacts.velocityZ[id];
  const slow = HELD_UP * maxSpeed * MovementMode.speedScale[id] * MovementMode.timeScale[id];
  return (characterCollision || avoidance) && x * x + z * z < slow * slow;
}

/** Turns a level direction into a velocity that is a little more than the follower makes that way. */
export function keepPace(sim: Simulation, id: number, heading: Vec3): void {
  const { Velocity, MovementMode, TickState } = sim.components;
  const { maxSpeed, acceleration } = sim.profileOf(id);
  heading.normalize();
  const headway = Math.max(Velocity.x[id] * heading.x + Velocity.z[id] * heading.z, 0);
  const pressing = PRESSING * maxSpeed * MovementMode.speedScale[id];
  const speed = headway + Math.max(pressing, MIN_PRESSING_TICKS * acceleration * TickState.duration[id]);
  heading.x *= speed;
  heading.z *= speed;
}
