// Chooses the point that a follower heads for in a straight line.
import { Corner, type Field } from '../../collision/nav/field';
import { Turn } from '../../collision/nav/funnel';
import { cellAt, moveInside, type NavGraph } from '../../collision/nav/graph';
import { findCellInSight, isInSight, OUT_OF_SIGHT } from '../../collision/nav/line-of-sight';
import type { NavMesh } from '../../collision/nav/nav-mesh';
import { NearestPlace } from '../../collision/nav/nearest';
import { UNREACHED } from '../../collision/nav/search';
import { Aim } from '../../components/follower';
import { Vec3 } from '../../math/vec3';
import { GoalNumber, type GoalView } from '../context/goal';
import { Berth } from './berth';

/** Metres. A follower that is further than this from the navmesh has no path. */
const MAX_STRAY = 16;
/** Metres. A navmesh stops a radius short of walls, so a walker this near to it has not left it. */
const MARGIN = 0.75;
/** Corners that one plan may skip. The path bends at vertices of open ground too, and those need no rounding. */
const MAX_SHORTCUTS = 8;
/** Metres from a corner to its waypoint, sideways. */
const CLEARANCE = 0.1;
/** Metres from a corner to its waypoint, onwards, so that reaching the waypoint clears the corner. */
const OVERSHOOT = 0.3;
/** Metres from a corner within which a follower checks that it will not pass the opening there. */
const AT_OPENING = 1;
/** The sine of the least swerve that is worth a line of sight. */
const MIN_SWERVE = 0.1;
/** Metres beyond `stopWithin`. A follower that sees its goal from this near no longer swerves. */
const HOME_STRETCH = 4;

const place = new NearestPlace(MAX_STRAY);
const start = place.point;
const heading = new Vec3();
const swerved = new Vec3();
const onward = new Vec3();
const corner = new Corner();
const next = new Corner();

export class Planner {
  readonly berth = new Berth();
  readonly waypoint = new Vec3();
  /** Whether a plan of `Aim.Nothing` is because there is no path, and not because a search has yet to end. */
  hasNoPath = false;

  private cell = 0;

  /** `triangle` is the one that a nav-walker is on, or `NO_TRIANGLE`. */
  plan(navMesh: NavMesh, { numbers, near, far }: GoalView, position: Vec3, triangle: number): Aim {
    this.hasNoPath = !place.find(navMesh, position, triangle);
    if (this.hasNoPath) return Aim.Nothing;
    const field = this.enter(near) ?? (numbers[GoalNumber.NearIsWhole] === 0 ? this.enter(far) : null);
    if (field === null) {
      this.hasNoPath = numbers[GoalNumber.IsCertain] !== 0;
      return Aim.Nothing;
    }
    const x = start.x - position.x;
    const z = start.z - position.z;
    if (x * x + z * z > MARGIN * MARGIN) {
      this.waypoint.copy(start);
      return Aim.Corner;
    }
    moveInside(field.graph, this.cell, start);
    this.waypoint.read(numbers, GoalNumber.Point);
    const seesGoal = isInSight(navMesh, field.graph, this.cell, start, this.waypoint);
    return seesGoal ? this.aimAtGoal(navMesh, field, numbers) : this.aimAtCorner(navMesh, field);
  }

  /** Sets `cell` to the follower's. Returns the field if that cell has a path in it, and otherwise null. */
  private enter(field: Field | null): Field | null {
    if (field === null) return null;
    this.cell = cellAt(field.graph, place.triangle, start);
    return field.exits[this.cell] === UNREACHED ? null : field;
  }

  private aimAtGoal(navMesh: NavMesh, field: Field, numbers: Float64Array): Aim {
    const x = this.waypoint.x - start.x;
    const z = this.waypoint.z - start.z;
    if (Math.sqrt(x * x + z * z) < numbers[GoalNumber.StopWithin] + HOME_STRETCH) return Aim.Goal;
    this.berth.choosePivot(start, null);
    return this.swerve(navMesh, field, false) ? Aim.Corner : Aim.Goal;
  }

  private aimAtCorner(navMesh: NavMesh, field: Field): Aim {
    this.findCorner(navMesh, field);
    placeBeside(corner, start, true, this.waypoint);
    if (corner.turn === Turn.None) return Aim.Stop;
    this.berth.choosePivot(start, corner);
    if (this.passesOpening(navMesh, field)) aimIntoOpening(this.waypoint);
    else this.swerve(navMesh, field, true);
    return Aim.Corner;
  }

  /** Whether the follower is at an opening so narrow that `waypoint` lies beyond the far side. */
  private passesOpening(navMesh: NavMesh, { graph }: Field): boolean {
    const x = corner.point.x - start.x;
    const z = corner.point.z - start.z;
    if (x * x + z * z > AT_OPENING * AT_OPENING || next.point.equals(corner.point)) return false;
    const cell = findCellInSight(navMesh, graph, this.cell, start, this.waypoint);
    return cell === OUT_OF_SIGHT || missesOpening(navMesh, graph, cell, this.waypoint);
  }

  /** Sets `corner` to the last of the path's first corners that is in sight, and `next` to the last that was tried. */
  private findCorner(navMesh: NavMesh, field: Field): void {
    next.point.copy(start);
    next.cell = this.cell;
    next.advance(navMesh, field);
    corner.copy(next);
    for (let skipped = 0; skipped < MAX_SHORTCUTS && corner.turn !== Turn.None; skipped++) {
      next.advance(navMesh, field);
      placeBeside(next, start, false, this.waypoint);
      if (!isInSight(navMesh, field.graph, this.cell, start, this.waypoint)) return;
      corner.copy(next);
    }
  }

  /** Turns `waypoint` by as much of the berth's swerve as there is room for. False if there is no room. */
  private swerve(navMesh: NavMesh, { graph }: Field, hasCorner: boolean): boolean {
    const { berth, waypoint } = this;
    for (berth.findSwerve(start, waypoint); berth.sine > MIN_SWERVE; berth.sine /= 2) {
      berth.swerve(start, waypoint, swerved);
      const cell = findCellInSight(navMesh, graph, this.cell, start, swerved);
      if (cell === OUT_OF_SIGHT || (hasCorner && missesOpening(navMesh, graph, cell, swerved))) continue;
      waypoint.copy(swerved);
      return true;
    }
    return false;
  }
}

/** Sets `out` on the open side of a corner, and if `beyond` a little further on. The path's end has no sides. */
function placeBeside({ point, turn }: Corner, from: Vec3, beyond: boolean, out: Vec3): void {
  heading.x = point.x - from.x;
  heading.z = point.z - from.z;
  heading.normalize();
  const aside = turn * CLEARANCE;
  const ahead = beyond && turn !== Turn.None ? OVERSHOOT : 0;
  out.x = point.x + heading.x * ahead + heading.z * aside;
  out.y = point.y;
  out.z = point.z + heading.z * ahead - heading.x * aside;
}

/** Sets `out` beyond `corner` on the path's next leg. The follower slides along the border, and turns in at once. */
function aimIntoOpening(out: Vec3): void {
  onward.copy(corner.point);
  onward.subtract(next.point);
  onward.add(corner.point);
  placeBeside(corner, onward, true, out);
}

/**
 * Whether a waypoint, in a cell, is past `corner` with the way on still hidden. A follower would cross the mouth of an
 * opening to get there, and meet those from the other side head-on.
 */
function missesOpening(navMesh: NavMesh, graph: NavGraph, cell: number, waypoint: Vec3): boolean {
  const { point } = corner;
  if ((waypoint.x - point.x) * (point.x - start.x) + (waypoint.z - point.z) * (point.z - start.z) < 0) return false;
  placeBeside(next, waypoint, false, onward);
  return !isInSight(navMesh, graph, cell, waypoint, onward);
}
