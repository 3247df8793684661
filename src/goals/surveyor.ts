import type { Allocate } from '../../collision/allocate';
import { Search } from '../../collision/nav/search';
import { Vec3 } from '../../math/vec3';
import { Survey } from './goal';
import type { NavMap, Terrain } from './nav-map';

/** Runs one search at a time, in memory of its own, and copies the result to where followers read it. */
export class Surveyor {
  readonly origin = new Vec3();
  private readonly source = new Vec3();
  private cell = 0;
  private search: Search;

  constructor(
    private readonly map: NavMap,
    private terrain: Terrain,
    private readonly allocate: Allocate,
  ) {
    this.search = new Search(terrain.graph);
  }

  get settled(): number {
    return this.search.settled;
  }

  get isDone(): boolean {
    return this.search.isDone;
  }

  start(terrain: Terrain, origin: Vec3): void {
    if (terrain.graph !== this.search.graph) this.search = new Search(terrain.graph);
    this.terrain = terrain;
    this.origin.copy(origin);
    this.cell = this.map.project(terrain, origin, this.source);
    this.search.start(this.cell, this.source);
  }

  /** Settles up to `cells` more cells, and returns how many. */
  advance(cells: number): number {
    return this.search.advance(cells);
  }

  /** The result so far, written over an `old` survey if that is of the same terrain. */
  publish(old: Survey | null): Survey {
    const survey = old?.terrain === this.terrain ? old : new Survey(this.terrain, this.allocate);
    survey.origin.copy(this.origin);
    survey.cell = this.cell;
    survey.isWhole = this.isDone;
    survey.field.exits.set(this.search.exits);
    this.source.write(survey.field.source, 0);
    return survey;
  }
}
