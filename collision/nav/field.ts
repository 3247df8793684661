// What a search leaves behind, and the string-pulling that turns it into corners.
import { Vec3 } from '../../math/vec3';
import { Funnel, Turn } from './funnel';
import { type NavGraph, PortalEnd } from './graph';
import type { NavMesh } from './nav-mesh';
import { AT_SOURCE } from './search';

/** A flow field: the way from each cell to one source. Plain arrays, so that they can be handed to a worker. */
export interface Field {
  readonly graph: NavGraph;
  /** As in `Search`. */
  readonly exits: Int32Array;
  readonly source: Float64Array;
}

const funnel = new Funnel();

/** A point of the taut path through a field, from which the path goes on through the exit of `cell`. */
export class Corner {
  readonly point = new Vec3();
  cell = 0;
  /** `None` at the start of the path and at its end. */
  turn = Turn.None;

  copy(corner: Corner): void {
    this.point.copy(corner.point);
    this.cell = corner.cell;
    this.turn = corner.turn;
  }

  /** Becomes the next corner, or the field's source. */
  advance(navMesh: NavMesh, { graph, exits, source }: Field): void {
    let leftPortal = 0;
    let rightPortal = 0;
    let turn = Turn.None;
    funnel.open(this.point);
    for (let portal = exits[this.cell]; portal !== AT_SOURCE; portal = exits[graph.owner[portal]]) {
      turn = funnel.pass(graph.ends, portal, true);
      if (turn !== Turn.None) break;
      if (funnel.movedLeft) leftPortal = portal;
      if (funnel.movedRight) rightPortal = portal;
    }
    this.point.read(source, 0);
    this.turn = turn === Turn.None ? funnel.turnTo(this.point) : turn;
    if (this.turn === Turn.None) return;

    // The path runs through portals backwards, so its left is their right.
    const portal = this.turn === Turn.Left ? leftPortal : rightPortal;
    const at = portal * PortalEnd.Stride + (this.turn === Turn.Left ? PortalEnd.RightX : PortalEnd.LeftX);
    this.point.x = graph.ends[at];
    this.point.z = graph.ends[at + 1];
    this.cell = graph.owner[portal];
    navMesh.setHeight(graph.triangle[this.cell], this.point);
  }
}
