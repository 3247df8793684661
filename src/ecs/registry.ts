// Keeps the columns and the list of characters in step with what a game does through bitECS.
import { addComponent, addComponents, hasComponent, observe, onGet, onSet, Prefab, type World } from 'bitecs';
import { type Components, type ComponentName as Name, namesOfKind, SCHEMAS } from '../../components';
import { type Columns, nonzeroPartOf, rowResetter } from '../../components/columns';
import type { Schema } from '../../components/schema';
import { describe } from '../options/checks';
import { addPlainComponents, PrivateQuery, type Unsubscribe } from './internals';

const DEFINING = namesOfKind('defining');
const ATTACHED = namesOfKind('attached');
const HIDDEN = namesOfKind('hidden');
/** The components whose rows start afresh with a new character. */
const RESET = [...DEFINING, ...ATTACHED, ...HIDDEN];

interface RegistryListener {
  /** A character is about to be removed, or to start afresh. */
  onLeave(id: number, restarts: boolean): void;
  /** A character has come or gone, or bitECS's `set` has written one of its components. */
  onChange(id: number): void;
}

/** Tracks which entities are characters, and resets an entity's rows when it gains a component. */
export class Registry {
  /** The characters in order of id, which keeps memory access linear. Valid after `refresh`. */
  readonly ids: Uint32Array;
  count = 0;

  private readonly isMember: Uint8Array;
  /** Characters whose ids are past `maxEntities`. `addComponent` can make one, and `refresh` then throws. */
  private readonly strays = new Set<number>();
  /** For each public component, the entities and prefabs whose rows are their own and not a past owner's. */
  private readonly holders = new Map<Name, PrivateQuery>();
  private characters: PrivateQuery | undefined;
  private stale = false;
  /** The entity whose rows `enrol` has already written. */
  private enrolling = -1;
  private readonly resetters: Record<Name, (id: number) => void>;
  private readonly everyResetter: readonly ((id: number) => void)[];
  /** For an id past `highestUsed`, whose hidden rows are still zero. Reading those would fault their pages in. */
  private readonly firstResetters: readonly ((id: number) => void)[];
  /** No higher id has been a character, or a character's prefab. */
  private highestUsed = -1;
  /** The defining components come last, so that their observers see a whole character. */
  private readonly publicComponents: readonly object[];

  constructor(
    private readonly world: World,
    private readonly components: Components,
    readonly highestId: number,
    private readonly listener: RegistryListener,
  ) {
    this.ids = new Uint32Array(highestId + 1);
    this.isMember = new Uint8Array(highestId + 1);
    const resetters = RESET.map((name) => [name, rowResetter(SCHEMAS[name], components[name] as Columns<Schema>)]);
    this.resetters = Object.fromEntries(resetters);
    this.everyResetter = Object.values(this.resetters);
    this.firstResetters = RESET.map((name) =>
      HIDDEN.includes(name)
        ? rowResetter(nonzeroPartOf(SCHEMAS[name]), components[name] as Columns<Schema>)
        : this.resetters[name],
    );
    this.publicComponents = [...ATTACHED, ...DEFINING].map((name) => components[name]);
  }

  /** Forgets every character, registers those that the world has now, and observes the world for changes. */
  watch(): Unsubscribe[] {
    const { world, components } = this;
    const defining = DEFINING.map((name) => components[name]);
    for (let id = 0; id <= this.highestId; id++) if (this.has(id)) this.leave(id);
    this.strays.clear();
    this.stale = true;
    // bitECS notifies queries in the order of their creation, and a row has to be reset before its character joins.
    const subscriptions = [...DEFINING, ...ATTACHED].flatMap((name) => this.watchComponent(name));
    const characters = new PrivateQuery(world, defining, {
      onAdd: (id) => this.join(id),
      onRemove: (id) => this.leave(id),
    });
    this.characters = characters;
    for (const id of characters.entities()) this.join(id);
    return [...subscriptions, () => characters.dispose()];
  }

  has(id: number): boolean {
    return this.isMember[id] === 1;
  }

  /** Makes an entity a character. `fill` writes the rows before the components are added, for a game's observers. */
  enrol(id: number, fill: () => void): void {
    if (this.has(id)) this.listener.onLeave(id, true);
    for (const reset of id > this.highestUsed ? this.firstResetters : this.everyResetter) reset(id);
    this.highestUsed = Math.max(this.highestUsed, id);
    fill();
    const isPrefab = hasComponent(this.world, id, Prefab);
    if (isPrefab) for (const holders of this.holders.values()) holders.include(id);
    const outer = this.enrolling;
    this.enrolling = id;
    try {
      if (isPrefab) addComponents(this.world, id, this.publicComponents);
      else addPlainComponents(this.world, id, this.publicComponents);
      if (!isPrefab && !this.has(id)) this.joinFormerPrefab(id);
    } finally {
      this.enrolling = outer;
    }
  }

  /** Brings `ids` and `count` up to date. */
  refresh(): void {
    if (!this.stale) return;
    for (const id of this.strays) checkHasRow(id, this.highestId);
    this.count = 0;
    for (let id = this.isMember.indexOf(1); id !== -1; id = this.isMember.indexOf(1, id + 1))
      this.ids[this.count++] = id;
    this.stale = false;
  }

  private watchComponent(name: Name): Unsubscribe[] {
    const { world } = this;
    const columns = this.components[name] as Columns<Schema>;
    // A recycled id still has its last owner's values.
    const onAdd = (id: number): void => void (id === this.enrolling || this.resetters[name](id));
    const holders = new PrivateQuery(world, [columns], { onAdd });
    this.holders.set(name, holders);
    return [
      () => holders.dispose(),
      // `set`, `getComponent` and prefabs copy nothing without observers of `onGet` and `onSet`.
      observe(world, onGet(columns), (id) =>
        Object.fromEntries(Object.keys(columns).map((field) => [field, columns[field][id]])),
      ),
      observe(world, onSet(columns), (id, values) => {
        // bitECS does not announce a component that is added to a prefab, so the first `set` resets the row.
        if (!holders.has(id) && hasComponent(world, id, Prefab)) {
          holders.include(id);
          this.resetters[name](id);
        }
        setFields(name, columns, id, values);
        if (this.has(id)) this.listener.onChange(id);
      }),
    ];
  }

  /** An entity that has lost its Prefab tag keeps its components, but bitECS adds it to no query. */
  private joinFormerPrefab(id: number): void {
    if (!DEFINING.every((name) => hasComponent(this.world, id, this.components[name]))) return;
    this.characters?.include(id);
    this.join(id);
  }

  private join(id: number): void {
    this.stale = true;
    if (id > this.highestId) {
      this.strays.add(id);
      return;
    }
    this.isMember[id] = 1;
    this.highestUsed = Math.max(this.highestUsed, id);
    this.listener.onChange(id);
    if (id === this.enrolling) return;
    for (const name of HIDDEN) this.resetters[name](id);
    for (const name of ATTACHED) addComponent(this.world, id, this.components[name]);
  }

  private leave(id: number): void {
    this.stale = true;
    this.strays.delete(id);
    if (!this.has(id)) return;
    this.listener.onLeave(id, false);
    this.isMember[id] = 0;
    this.listener.onChange(id);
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
