// Everything that depends on how bitECS 0.4 works inside. Check this file when moving to another version of bitECS.
import {
  $internal,
  addComponent,
  type ComponentRef,
  type InternalWorld,
  type Query,
  registerQuery,
  type World,
  type WorldContext,
} from 'bitecs';
import { IdSet } from './id-set';

export type Unsubscribe = () => void;

/** Shared by every entry and every copy of this package, so that a world gets one hook however many listen. */
const RESET_LISTENERS = Symbol.for('bitecs-character.resetListeners');

type Context = WorldContext & { [RESET_LISTENERS]?: Set<() => void> };

const contextOf = (world: World): Context => (world as InternalWorld)[$internal];

/** False for a bitECS 0.3 world, and after `deleteWorld`. */
export const isWorld = (world: unknown): boolean => Boolean(world && contextOf(world));

export const hasVersionedIds = (world: World): boolean => contextOf(world).entityIndex.versioning;

/** An object that is replaced whenever the world loses its observers. Undefined after `deleteWorld`. */
export const epochOf = (world: World): object | undefined => contextOf(world)?.componentMap;

/** An object that stands for the id's present owner, even while that is being removed. Undefined if the id is free. */
export const incarnationOf = (world: World, id: number): object | undefined =>
  contextOf(world)?.entityComponents.get(id);

/** Calls `listener` at the end of each `resetWorld`, which drops every observer and announces nothing. */
export function onReset(world: World, listener: () => void): Unsubscribe {
  const context = contextOf(world);
  const listeners = context[RESET_LISTENERS] ?? hookReset(context);
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** `resetWorld` assigns `hierarchyQueryCache` last, so a setter on that field runs when the reset is complete. */
function hookReset(context: Context): Set<() => void> {
  const listeners = new Set<() => void>();
  let cache = context.hierarchyQueryCache;
  Object.defineProperty(context, RESET_LISTENERS, { value: listeners });
  Object.defineProperty(context, 'hierarchyQueryCache', {
    get: () => cache,
    set(emptied) {
      cache = emptied;
      // A copy, since a listener may subscribe again.
      for (const listener of [...listeners]) listener();
    },
  });
  return listeners;
}

export interface QueryListeners {
  onAdd?: (id: number) => void;
  onRemove?: (id: number) => void;
}

const privateQueries = new WeakMap<Query, PrivateQuery>();

/**
 * Does what `addComponent` does for each of some plain components in turn, on an entity that is no prefab.
 * bitECS allocates for each query that it tests, so this sets the bit of any component that only private queries name.
 */
export function addPlainComponents(world: World, id: number, components: readonly ComponentRef[]): void {
  const context = contextOf(world);
  for (const component of components) {
    const data = context.componentMap.get(component);
    const owned = context.entityComponents.get(id);
    if (!data || !owned || !areAllPrivate(data.queries)) {
      addComponent(world, id, component);
      continue;
    }
    const masks = context.entityMasks[data.generationId];
    if (masks[id] & data.bitflag) continue;
    masks[id] |= data.bitflag;
    for (const query of data.queries) privateQueries.get(query)?.admit(id);
    owned.add(component);
  }
}

function areAllPrivate(queries: Set<Query>): boolean {
  for (const query of queries) if (!privateQueries.has(query)) return false;
  return true;
}

/**
 * A bitECS query that a game cannot reach. `observe` shares one query among all who name the same components, so a
 * game's `removeQuery` would silence this package's observers too.
 */
export class PrivateQuery {
  private readonly context: Context;
  private readonly query: Query;
  private readonly members = new IdSet();
  private readonly onAdd: QueryListeners['onAdd'];

  constructor(world: World, components: ComponentRef[], { onAdd, onRemove }: QueryListeners) {
    const context = contextOf(world);
    // `removeQuery` finds queries through this map, so the new query is registered in a throwaway one.
    const { queriesHashMap } = context;
    context.queriesHashMap = new Map();
    this.query = registerQuery(world, components);
    context.queriesHashMap = queriesHashMap;
    this.context = context;
    this.onAdd = onAdd;
    privateQueries.set(this.query, this);
    // Nothing in bitECS lists a private query's entities, so a smaller set can stand in for the query's own.
    const { has, add, remove } = this.members;
    for (const id of this.query.dense) add(id);
    this.query.reset();
    Object.assign(this.query, { has, add, remove });
    if (onAdd) this.query.addObservable.subscribe(onAdd);
    if (onRemove) this.query.removeObservable.subscribe(onRemove);
  }

  entities(): number[] {
    return Array.from(this.members).filter((id) => this.has(id));
  }

  has(id: number): boolean {
    return this.query.has(id) && !this.query.toRemove.has(id);
  }

  /**
   * Adds an entity without calling `onAdd`. bitECS keeps prefabs out of queries, and so would never announce that a
   * prefab, or one of its components, has been removed.
   */
  include(id: number): void {
    this.query.toRemove.remove(id);
    this.query.add(id);
  }

  /** Adds an entity and calls `onAdd`, if the entity has every component and is not in the query yet. */
  admit(id: number): void {
    const { generations, masks } = this.query;
    for (const generation of generations)
      if ((this.context.entityMasks[generation][id] & masks[generation]) !== masks[generation]) return;
    if (this.has(id)) return;
    this.include(id);
    this.onAdd?.(id);
  }

  dispose(): void {
    const { context, query } = this;
    context.queries.delete(query);
    for (const component of query.allComponents) context.componentMap.get(component)?.queries.delete(query);
  }
}
