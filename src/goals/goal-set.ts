// The goals of one world, and their part in a tick.
import type { Allocate } from '../../collision/allocate';
import { rowResetter } from '../../components/columns';
import { Follower as FollowerSchema } from '../../components/follower';
import { isPossiblePlace } from '../../components/limits';
import { Vec3 } from '../../math/vec3';
import type { Simulation } from '../../systems/context/simulation';
import { Feature } from '../../systems/context/tick';
import type { ColliderSet } from '../colliders/collider-set';
import { Goal, type Target } from './goal';
import { Pathfinder } from './pathfinder';
import { zonesOf } from './volume-zones';

const position = new Vec3();

export class GoalSet {
  /** In the order in which their far searches are served. */
  readonly queue: Goal[] = [];
  /** The last number given out. None is used twice, so that an old number never names a new goal. */
  lastId = 0;
  /** Whether a volume may have changed since the pathfinder took its zones. */
  zonesChanged = true;

  private readonly byId = new Map<number, Goal>();
  private readonly resetFollower: (id: number) => void;
  private built: Pathfinder | null = null;

  constructor(
    private readonly sim: Simulation,
    private readonly colliders: ColliderSet,
    private readonly allocate: Allocate,
    /** Called when the workers need `sim.goals` again. */
    private readonly onChange: () => void,
  ) {
    this.resetFollower = rowResetter(FollowerSchema, sim.components.Follower);
  }

  /** Null without a navmesh. Built on first use, so that a game without goals pays nothing. */
  get pathfinder(): Pathfinder | null {
    const { navMesh } = this.sim.tick;
    if (navMesh !== null) this.built ??= new Pathfinder(navMesh, this.allocate, (goal) => this.show(goal));
    return this.built;
  }

  find(id: number): Goal | undefined {
    return this.byId.get(id);
  }

  add(id: number): Goal {
    const goal = new Goal(id, this.allocate);
    this.byId.set(id, goal);
    this.queue.push(goal);
    this.show(goal);
    return goal;
  }

  remove(goal: Goal): void {
    this.dropFields(goal);
    this.byId.delete(goal.id);
    this.queue.splice(this.queue.indexOf(goal), 1);
    this.sim.goals.delete(goal.id);
    for (const id of this.followersOf(goal)) this.assign(id, 0);
  }

  setTarget(goal: Goal, target: Target): void {
    goal.target = target;
    if (target === null) this.dropFields(goal);
  }

  /** Gives a character a goal to start on, or with 0 none. */
  assign(id: number, goal: number): void {
    this.resetFollower(id);
    this.sim.components.Follower.goal[id] = goal;
  }

  /** Drops a removed character as a target, since bitECS may give its id to another entity at once. */
  characterLeft(id: number): void {
    for (const goal of this.queue) if (goal.target === id) this.setTarget(goal, null);
  }

  navMeshChanged(): void {
    for (const goal of this.queue) this.dropFields(goal);
    this.built = null;
    this.zonesChanged = true;
  }

  /** Begins a tick that has these `Feature` bits so far, and returns the bits that goals add. */
  advance(features: number): number {
    this.zonesChanged ||= (features & Feature.ShapesChanged) !== 0;
    const { queue } = this;
    const pathfinder = queue.length > 0 ? this.pathfinder : null;
    if (pathfinder === null) return 0;
    if (this.zonesChanged && pathfinder.searching === null) {
      pathfinder.terrain = pathfinder.terrainWith(zonesOf(this.colliders), queue);
      this.zonesChanged = false;
    }
    for (let i = 0; i < queue.length; i++) if (this.findPosition(queue[i].target)) pathfinder.track(queue[i], position);
    pathfinder.searchFar(queue);
    return Feature.Goals;
  }

  /** Lets followers see a goal's present fields. */
  show(goal: Goal): void {
    this.sim.goals.set(goal.id, goal.view());
    this.onChange();
  }

  /** Sets `position`. False if there is no target. */
  private findPosition(target: Target): boolean {
    const { Position, Last } = this.sim.components;
    // What the game wrote has not been sanitized yet.
    if (typeof target === 'number') position.load(isPossiblePlace(Position, target) ? Position : Last, target);
    else if (target !== null) position.copy(target);
    return target !== null;
  }

  private *followersOf({ id: goal }: Goal): Iterable<number> {
    const followed = this.sim.components.Follower.goal;
    for (let id = followed.indexOf(goal); id !== -1; id = followed.indexOf(goal, id + 1)) yield id;
  }

  /**
   * Discards a goal's fields. Followers plan afresh once there are new ones, since their waypoints came from the old.
   */
  private dropFields(goal: Goal): void {
    for (const id of this.followersOf(goal)) this.sim.components.Follower.planLeft[id] = 0;
    if (this.built?.searching === goal) this.built.searching = null;
    goal.near = goal.far = null;
    goal.isStale = false;
    this.show(goal);
  }
}
