// Keeps the columns and the list of characters in step with what a game does through bitECS.
import {
  $internal,
  addComponent,
  hasComponent,
  type InternalWorld,
  observe,
  onAdd,
  onGet,
  onRemove,
  onSet,
  Prefab,
  query,
  type World,
} from 'bitecs';
import { type Components, type ComponentName as Name, namesOfKind, SCHEMAS } from '../../components';
import { type Columns, rowResetter } from '../../components/columns';
import type { Schema } from '../../components/schema';
import { describe } from '../options/checks';

const DEFINING = namesOfKind('defining');
const ATTACHED = namesOfKind('attached');
const HIDDEN = namesOfKind('hidden');
/** The components whose rows start afresh with a new character. */
const RESET = [...DEFINING, ...ATTACHED, ...HIDDEN];

export class Registry {
  /** The characters in order of id, which keeps memory access linear. Valid after `refresh`. */
  readonly ids: Uint32Array;
  count = 0;

  private readonly isMember: Uint8Array;
  /** Characters whose ids have no rows. Only bitECS's own functions can make one. */
  private readonly strays = new Set<number>();
  private readonly prefabRows = new WeakMap<object, Set<Name>>();
  private stale = false;
  /** The entity whose rows `enrol` has already written. */
  private enrolling = -1;
  private readonly resetters: Record<Name, (id: number) => void>;

  constructor(
    private readonly world: World,
    private readonly components: Components,
    readonly highestId: number,
    private readonly onLeave: (id: number) => void,
  ) {
    this.ids = new Uint32Array(highestId + 1);
    this.isMember = new Uint8Array(highestId + 1);
    const resetters = RESET.map((name) => [name, rowResetter(SCHEMAS[name], components[name] as Columns<Schema>)]);
    this.resetters = Object.fromEntries(resetters);
  }

  /** Starts from the world as it is, and follows it from then on. Returns functions that each undo a part of that. */
  watch(): (() => void)[] {
    const { world, components } = this;
    const defining = DEFINING.map((name) => components[name]);
    for (let id = 0; id <= this.highestId; id++) if (this.has(id)) this.leave(id);
    this.strays.clear();
    this.stale = true;
    for (const id of query(world, defining)) this.join(id);
    return [
      ...[...DEFINING, ...ATTACHED].flatMap((name) => this.watchComponent(name)),
      observe(world, onAdd(...defining), (id) => this.join(id)),
      observe(world, onRemove(...defining), (id) => this.leave(id)),
    ];
  }

  has(id: number): boolean {
    return this.isMember[id] === 1;
  }

  /** Makes an entity a character. `fill` writes its rows first, so that a game's observers see them. */
  enrol(id: number, fill: () => void): void {
    if (this.has(id)) this.onLeave(id);
    for (const name of RESET) this.resetters[name](id);
    fill();
    if (hasComponent(this.world, id, Prefab)) for (const name of RESET) this.isNewOnPrefab(id, name);
    const outer = this.enrolling;
    this.enrolling = id;
    try {
      for (const name of [...ATTACHED, ...DEFINING]) addComponent(this.world, id, this.components[name]);
    } finally {
      this.enrolling = outer;
    }
  }

  refresh(): void {
    if (!this.stale) return;
    for (const id of this.strays) checkHasRow(id, this.highestId);
    this.count = 0;
    for (let id = this.isMember.indexOf(1); id !== -1; id = this.isMember.indexOf(1, id + 1))
      this.ids[this.count++] = id;
    this.stale = false;
  }

  private watchComponent(name: Name): (() => void)[] {
    const { world } = this;
    const columns = this.components[name] as Columns<Schema>;
    return [
      // A recycled id still has its last owner's values.
      observe(world, onAdd(columns), (id) => id === this.enrolling || this.resetters[name](id)),
      // These two are what `set`, `getComponent` and prefabs work through.
      observe(world, onGet(columns), (id) =>
        Object.fromEntries(Object.keys(columns).map((field) => [field, columns[field][id]])),
      ),
      observe(world, onSet(columns), (id, values) => {
        // bitECS announces nothing that is added to a prefab, so its first value is the only sign of a new row.
        if (hasComponent(world, id, Prefab) && this.isNewOnPrefab(id, name)) this.resetters[name](id);
        setFields(name, columns, id, values);
      }),
    ];
  }

  private isNewOnPrefab(id: number, name: Name): boolean {
    // bitECS makes this set anew for each entity, so it tells a recycled id from the prefab that had it.
    const identity = (this.world as InternalWorld)[$internal].entityComponents.get(id) as object;
    const written = this.prefabRows.get(identity) ?? new Set();
    this.prefabRows.set(identity, written);
    return written.size < written.add(name).size;
  }

  private join(id: number): void {
    this.stale = true;
    if (id > this.highestId) {
      this.strays.add(id);
      return;
    }
    this.isMember[id] = 1;
    if (id === this.enrolling) return;
    for (const name of HIDDEN) this.resetters[name](id);
    for (const name of ATTACHED) addComponent(this.world, id, this.components[name]);
  }

  private leave(id: number): void {
    this.stale = true;
    this.strays.delete(id);
    if (this.has(id)) this.onLeave(id);
    this.isMember[id] = 0;
  }
}

export function checkHasRow(id: number, highestId: number): void {
  if (id > highestId)
    throw new RangeError(
      `Entity ${id} is past maxEntities, which allows ids up to ${highestId}. It has to cover all of the game's entities.`,
    );
}

function setFields(name: string, columns: Columns<Schema>, id: number, values: Record<string, unknown> = {}): void {
  const entries = Object.entries(values);
  for (const [field, value] of entries) {
    if (!Object.hasOwn(columns, field)) throw new TypeError(`${name} has no field "${field}".`);
    if (!Number.isFinite(value) && typeof value !== 'boolean') {
      throw new RangeError(`${name}.${field} must be a finite number, but it is ${describe(value)}.`);
    }
  }
  for (const [field, value] of entries) columns[field][id] = Number(value);
}
