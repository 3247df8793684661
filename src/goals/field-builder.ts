import type { Allocate } from '../../collision/allocate';
import { Search } from '../../collision/nav/search';
import { Vec3 } from '../../math/vec3';
import { GoalField } from './goal';
import type { NavMap, Terrain } from './nav-map';

/** Runs one search at a time, in memory of its own, and copies the result to where followers read it. */
export class FieldBuilder {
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

  /** The result so far, written over an `old` field if that is of the same terrain. */
  publish(old: GoalField | null): GoalField {
    const goalField = old?.terrain === this.terrain ? old : new GoalField(this.terrain, this.allocate);
    goalField.origin.copy(this.origin);
    goalField.cell = this.cell;
    goalField.isWhole = this.isDone;
    goalField.field.exits.set(this.search.exits);
    this.source.write(goalField.field.source, 0);
    return goalField;
  }
}
