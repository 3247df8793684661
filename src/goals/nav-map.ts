// The graphs of one navmesh, for each set of zones that is in use.
import type { Allocate } from '../../collision/allocate';
import { cellAt, moveInside, type NavGraph } from '../../collision/nav/graph';
import type { NavMesh } from '../../collision/nav/nav-mesh';
import { NearestPlace } from '../../collision/nav/nearest';
import { buildGraph } from '../../collision/nav/portals';
import { cutGraph, type Zone } from '../../collision/nav/zones';
import type { Vec3 } from '../../math/vec3';

/** Lists of zones are told apart by their numbers. */
const keyOf = (zones: readonly Zone[]): string => zones.map(({ cost, planes }) => `${cost}:${planes}`).join();

export interface Terrain {
  readonly zones: readonly Zone[];
  readonly key: string;
  readonly graph: NavGraph;
}

const place = new NearestPlace(Infinity);

export class NavMap {
  private readonly base: NavGraph;

  constructor(
    readonly navMesh: NavMesh,
    private readonly allocate: Allocate,
  ) {
    this.base = buildGraph(navMesh.data, allocate);
  }

  /** The terrain with these zones: one of those that are `known`, if any has them. */
  terrainWith(zones: readonly Zone[], known: readonly (Terrain | null | undefined)[]): Terrain {
    const key = keyOf(zones);
    return (
      known.find((terrain) => terrain?.key === key) ?? { zones, key, graph: cutGraph(this.base, zones, this.allocate) }
    );
  }

  /** Sets `out` to the place on the navmesh that stands for a position, and returns its cell. */
  project({ graph }: Terrain, position: Vec3, out: Vec3): number {
    place.find(this.navMesh, position);
    const cell = cellAt(graph, place.triangle, place.point);
    out.copy(place.point);
    moveInside(graph, cell, out);
    return cell;
  }
}
