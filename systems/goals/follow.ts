// Steers each follower of a goal, by the request that `requestVelocity` makes.
import { type NavMesh, NO_TRIANGLE } from '../../collision/nav/nav-mesh';
import { EventType } from '../../components/events';
import { Aim, Progress } from '../../components/follower';
import { Mode } from '../../components/movement-mode';
import { NO_GOAL, Request } from '../../components/pending';
import { Vec3 } from '../../math/vec3';
import { GoalNumber, type GoalView } from '../context/goal';
import type { Simulation } from '../context/simulation';
import { topSpeedOf } from '../context/speed-limit';
import { Feature } from '../context/tick';
import { Planner } from './plan';

/** Seconds between two plans of a follower: at least this, and less than twice this. */
const PLAN_INTERVAL = 0.25;
/** Plans are spread over ticks by where in a cycle of this many metres each follower stands. */
const SCATTER = 0.0137;
/** Metres. A follower this near to its waypoint plans again. */
const WAYPOINT_REACHED = 0.25;
/** Metres beyond `stopWithin` at which a follower has arrived. */
const ARRIVES = 0.01;
/** Metres beyond `stopWithin` at which a follower sets out again. The gap keeps `Arrived` from repeating. */
const SETS_OUT = 0.25;
/** The share of its top speed below which a follower is being held up. */
const HELD_UP = 0.8;

const planner = new Planner();
const position = new Vec3();
const offset = new Vec3();
const still = new Vec3();

export function followSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { Follower, Position, TickState } = sim.components;
  const { navMesh } = sim.tick;
  if (navMesh === null) return;
  let number = 0;
  let goal: GoalView | undefined;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    if (Follower.goal[id] === 0) continue;
    Follower.steered[id] = 0;
    if (Follower.goal[id] !== number) {
      number = Follower.goal[id];
      goal = sim.goals.get(number);
    }
    if (goal === undefined || goal.near === null) continue;
    position.load(Position, id);
    Follower.planLeft[id] -= TickState.duration[id];
    if (Follower.planLeft[id] <= 0 || isAtCorner(sim, id)) plan(sim, navMesh, goal, id);
    if (Follower.aim[id] === Aim.Goal) approach(sim, goal, id);
    else if (Follower.aim[id] !== Aim.Nothing) headForWaypoint(sim, id);
  }
}

function isAtCorner({ components: { Follower } }: Simulation, id: number): boolean {
  const x = Follower.x[id] - position.x;
  const z = Follower.z[id] - position.z;
  return Follower.aim[id] === Aim.Corner && x * x + z * z < WAYPOINT_REACHED * WAYPOINT_REACHED;
}

function plan(sim: Simulation, navMesh: NavMesh, goal: GoalView, id: number): void {
  const { Follower } = sim.components;
  planner.berth.load(sim.components, id);
  if (Follower.planLeft[id] <= 0) {
    planner.berth.adapt(isHeldUp(sim, id));
    Follower.hindered[id] = 0;
  }
  const aim = planner.plan(navMesh, goal, position, triangleOf(sim, id));
  planner.berth.store(sim.components, id);
  const phase = (position.x + Math.SQRT2 * position.z) / SCATTER;
  Follower.planLeft[id] = PLAN_INTERVAL * (1 + phase - Math.floor(phase));
  Follower.aim[id] = aim;
  if (aim === Aim.Nothing) {
    if (planner.hasNoPath) report(sim, id, Progress.NoPath);
  } else if (aim !== Aim.Goal) {
    Follower.x[id] = planner.waypoint.x;
    Follower.z[id] = planner.waypoint.z;
    report(sim, id, Progress.Underway);
  }
}

function triangleOf({ components: { MovementMode, Last, Nav } }: Simulation, id: number): number {
  const isOnMesh =
    MovementMode.mode[id] === Mode.NavWalking && Last.mode[id] === Mode.NavWalking && Last.placed[id] !== 0;
  return isOnMesh ? Nav.triangle[id] - 1 : NO_TRIANGLE;
}

/** Whether other characters have slowed a follower on its way. A swerve after a sharp turn of its own would never end. */
function isHeldUp(sim: Simulation, id: number): boolean {
  const { Follower, Contacts, MovementMode } = sim.components;
  if (Follower.hindered[id] === 0 || Follower.aim[id] === Aim.Nothing || Follower.progress[id] !== Progress.Underway)
    return false;
  const x = Contacts.velocityX[id];
  const z = Contacts.velocityZ[id];
  const slow = HELD_UP * topSpeedOf(sim.components, id, sim.profileOf(id)) * MovementMode.timeScale[id];
  return x * x + z * z < slow * slow;
}

function approach(sim: Simulation, { numbers }: GoalView, id: number): void {
  const { Follower, Capsule, PendingPath } = sim.components;
  offset.read(numbers, GoalNumber.Point);
  offset.subtract(position);
  const stopWithin = numbers[GoalNumber.StopWithin];
  const x = numbers[GoalNumber.Centre] - position.x;
  const z = numbers[GoalNumber.Centre + 2] - position.z;
  const left = Math.sqrt(x * x + z * z) - stopWithin;
  const isNear = left <= (Follower.progress[id] === Progress.Arrived ? SETS_OUT : ARRIVES);
  const arrived = isNear && Math.abs(offset.y) <= stopWithin + Capsule.height[id];
  report(sim, id, arrived ? Progress.Arrived : Progress.Underway);
  if (!isNear && requestOffset(sim, id)) PendingPath.distance[id] = left;
}

function headForWaypoint(sim: Simulation, id: number): void {
  const { Follower, PendingPath } = sim.components;
  offset.x = Follower.x[id] - position.x;
  offset.z = Follower.z[id] - position.z;
  if (!requestOffset(sim, id)) return;
  PendingPath.distance[id] =
    Follower.aim[id] === Aim.Stop ? Math.sqrt(offset.x * offset.x + offset.z * offset.z) : NO_GOAL;
}

/** Asks for full speed along `offset`. False if the game has asked for a velocity, which comes first. */
function requestOffset(sim: Simulation, id: number): boolean {
  const { Follower, Pending, PendingVelocity, PendingPath } = sim.components;
  if ((Pending.requests[id] & Request.Velocity) !== 0) return false;
  Pending.requests[id] |= Request.Velocity;
  Follower.steered[id] = 1;
  offset.y = 0;
  offset.store(PendingVelocity, id);
  PendingPath.fullSpeed[id] = 1;
  sim.features |= Feature.Overrides;
  return true;
}

function report({ components: { Follower }, events }: Simulation, id: number, progress: Progress): void {
  if (Follower.progress[id] === progress) return;
  Follower.progress[id] = progress;
  if (progress === Progress.Underway) return;
  events.value = Follower.goal[id];
  events.add(progress === Progress.Arrived ? EventType.Arrived : EventType.NoPath, id, 0, position, still);
}
