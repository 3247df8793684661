import { addComponent, hasComponent, observe, onGet, onSet, Prefab, removeComponent, type World } from 'bitecs';
import { PrivateQuery, type Unsubscribe } from './internals';

/** Receives what a game does, through bitECS, to the entities that have a shape. */
export interface ShapeListener<Values> {
  /** The entity or its tag has been removed. */
  remove(id: number): void;
  /** Returns what `getComponent` gives, and what a prefab passes to its instances. */
  get(id: number): object;
  /** Takes the values of `setComponent`, or of the entity's prefab. */
  set(id: number, values: Values): void;
}

/** The bitECS side of the Collider or the Volume component. Both are tags: the shapes live in the kernel. */
export class ShapeTag {
  readonly component = {};
  private tagged: PrivateQuery | undefined;

  constructor(private readonly world: World) {}

  watch<Values>(listener: ShapeListener<Values>): Unsubscribe[] {
    const { world, component } = this;
    const tagged = new PrivateQuery(world, [component], { onRemove: listener.remove });
    this.tagged = tagged;
    return [
      () => tagged.dispose(),
      observe(world, onGet(component), listener.get),
      observe(world, onSet(component), listener.set),
    ];
  }

  addTo(id: number): void {
    // First, because a game's observer of the tag may remove the entity at once.
    this.tagged?.include(id);
    addComponent(this.world, id, this.component);
  }

  removeFrom(id: number): void {
    removeComponent(this.world, id, this.component);
  }

  isPrefab(id: number): boolean {
    return hasComponent(this.world, id, Prefab);
  }
}
