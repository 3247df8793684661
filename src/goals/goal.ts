import type { Allocate } from '../../collision/allocate';
import type { Field } from '../../collision/nav/field';
import { Vec3 } from '../../math/vec3';
import { GoalNumber, type GoalView } from '../../systems/context/goal';
import type { Terrain } from './nav-map';

/** A character, a place, or null once the character is gone. */
export type Target = number | Vec3 | null;

/** A flow field, and the inputs that it was searched from. Saves hold only the origin and the terrain's zones. */
export class GoalField {
  /** Where the target was. */
  readonly origin = new Vec3();
  /** The cell of the field's source. */
  cell = 0;
  /** Whether the search ran out of cells. */
  isWhole = false;
  readonly field: Field;

  constructor(
    readonly terrain: Terrain,
    allocate: Allocate,
  ) {
    const { graph } = terrain;
    const exits = new Int32Array(allocate(4 * graph.cost.length));
    this.field = { graph, exits, source: new Float64Array(allocate(3 * 8)) };
  }
}

export class Goal {
  target: Target = null;
  near: GoalField | null = null;
  far: GoalField | null = null;
  /** Whether the far field has to be searched again. Found anew in each tick. */
  isStale = false;
  readonly numbers: Float64Array;

  constructor(
    readonly id: number,
    allocate: Allocate,
  ) {
    this.numbers = new Float64Array(allocate(8 * GoalNumber.Count));
  }

  get stopWithin(): number {
    return this.numbers[GoalNumber.StopWithin];
  }

  set stopWithin(metres: number) {
    this.numbers[GoalNumber.StopWithin] = metres;
  }

  view(): GoalView {
    return { numbers: this.numbers, near: this.near?.field ?? null, far: this.far?.field ?? null };
  }
}
