// The shortest way grazes each corner, so a crowd would queue there. Those who are held up go round the outside.
import type { Corner } from '../../collision/nav/field';
import { Turn } from '../../collision/nav/funnel';
import type { Components } from '../../components';
import { DOUBLE_ZERO } from '../../math/double-zero';
import { Vec3 } from '../../math/vec3';

/** Metres by which each plan widens the berth of a follower that is held up, and narrows that of one that is not. */
const BERTH_GAIN = 1;
const BERTH_LOSS = 0.25;
const MAX_BERTH = 9;
/** Metres of a berth that cause no swerve. A follower's own start or sharp turn slows it for one plan too. */
const IGNORED_BERTH = BERTH_GAIN;
/** Metres. Until it is this far past a corner, a follower does not swerve for a more distant one. */
const PIVOT_RANGE = 10;
/** The sine of the greatest angle by which a follower swerves. Below 1, so that a follower always makes headway. */
const MAX_SINE = 0.7;
/** Metres past the pivot at which a swerve's waypoint is. That has to be in sight, so nobody swerves to miss a doorway. */
const SWERVE_BEYOND = 2;

/** How widely one follower rounds its pivot: the nearer of the corner ahead and the last one. */
export class Berth {
  width = DOUBLE_ZERO;
  /** The sine of the swerve's angle from the shortest path. */
  sine = DOUBLE_ZERO;
  private readonly pivot = new Vec3();
  private turn = Turn.None;

  load({ Follower }: Components, id: number): void {
    this.width = Follower.berth[id];
    this.pivot.x = Follower.pivotX[id];
    this.pivot.z = Follower.pivotZ[id];
    this.turn = Follower.pivotTurn[id];
  }

  store({ Follower }: Components, id: number): void {
    Follower.berth[id] = this.width;
    Follower.pivotX[id] = this.pivot.x;
    Follower.pivotZ[id] = this.pivot.z;
    Follower.pivotTurn[id] = this.turn;
  }

  adapt(heldUp: boolean): void {
    this.width = Math.min(Math.max(this.width + (heldUp ? BERTH_GAIN : -BERTH_LOSS), 0), MAX_BERTH);
  }

  /** Chooses the pivot. `ahead` is null if the goal is in sight. */
  choosePivot(from: Vec3, ahead: Corner | null): void {
    const { pivot } = this;
    const squared = (pivot.x - from.x) * (pivot.x - from.x) + (pivot.z - from.z) * (pivot.z - from.z);
    if (squared > PIVOT_RANGE * PIVOT_RANGE) this.turn = Turn.None;
    if (ahead === null) return;
    const x = ahead.point.x - from.x;
    const z = ahead.point.z - from.z;
    if (this.turn !== Turn.None && x * x + z * z > squared) return;
    pivot.copy(ahead.point);
    this.turn = ahead.turn;
  }

  /** Sets `sine` to the swerve that would take the line between two points a berth clear of the pivot. */
  findSwerve(from: Vec3, to: Vec3): void {
    const x = to.x - from.x;
    const z = to.z - from.z;
    const pivotX = this.pivot.x - from.x;
    const pivotZ = this.pivot.z - from.z;
    const clearance = Math.abs(x * pivotZ - z * pivotX) / Math.sqrt(x * x + z * z);
    const sine = (this.width - IGNORED_BERTH - clearance) / Math.sqrt(pivotX * pivotX + pivotZ * pivotZ);
    const isAhead = x * pivotX + z * pivotZ > 0;
    this.sine = sine > 0 && isAhead && this.turn !== Turn.None ? Math.min(sine, MAX_SINE) : 0;
  }

  /** Sets `out` to a point past the pivot on the line through two others, once that line has swerved by `sine`. */
  swerve(from: Vec3, to: Vec3, out: Vec3): void {
    const x = to.x - from.x;
    const z = to.z - from.z;
    const length = Math.sqrt(x * x + z * z);
    const sine = this.turn * this.sine;
    const cosine = Math.sqrt(1 - sine * sine);
    const toPivot = (x * (this.pivot.x - from.x) + z * (this.pivot.z - from.z)) / length;
    const share = (toPivot / cosine + SWERVE_BEYOND) / length;
    out.x = from.x + (x * cosine + z * sine) * share;
    out.y = from.y + (to.y - from.y) * Math.min(share, 1);
    out.z = from.z + (z * cosine - x * sine) * share;
  }
}
