import { EventField, EventType } from '../../components/events';
import type { Mode } from '../../components/movement-mode';
import { TRACE_REASONS, TRACE_TEXT } from '../../components/trace';
import { oneOf, wholeBetween } from '../options/checks';
import { type CharacterWorld, runtimeForCharacter, runtimeOf } from '../runtime/runtime';

type Vector = [number, number, number];

/** The events of the last step or frame. Each world has one such object, which is always up to date. */
export interface Events {
  readonly count: number;
  /** How many events did not fit in `maxEvents`. */
  readonly dropped: number;
  /** `EventField.stride` numbers for each event. The array is replaced when it has to grow, so do not keep it. */
  readonly rows: Float64Array;
}

interface Row {
  other: number;
  point: Vector;
  vector: Vector;
  value: number;
}

const contact = ({ other, point, vector }: Row) => ({ collider: other, point, normal: vector });
const overlap = ({ other, point }: Row) => ({ volume: other, position: point });
const following = ({ point, value }: Row) => ({ goal: value, position: point });

/** What each type of event keeps in its row. */
const READERS = {
  [EventType.Hit]: (row: Row) => ({ ...contact(row), material: row.value }),
  [EventType.OverlapBegin]: overlap,
  [EventType.OverlapEnd]: overlap,
  [EventType.Landed]: ({ other, point, vector }: Row) => ({ collider: other, point, velocity: vector }),
  [EventType.LeftLedge]: ({ other, point }: Row) => ({ collider: other, position: point }),
  [EventType.Apex]: ({ point }: Row) => ({ position: point }),
  [EventType.ModeChanged]: ({ point, vector, value }: Row) => ({
    position: point,
    from: vector[0] as Mode,
    to: value as Mode,
  }),
  [EventType.Jumped]: ({ other, point, vector, value }: Row) => ({
    collider: other,
    position: point,
    velocity: vector,
    jumps: value,
  }),
  [EventType.MotionEnded]: ({ vector, value }: Row) => ({ source: value, completed: vector[0] !== 0 }),
  [EventType.Stuck]: contact,
  [EventType.Crushed]: contact,
  [EventType.Rested]: contact,
  [EventType.Arrived]: following,
  [EventType.NoPath]: following,
  [EventType.Trace]: (row: Row) => ({
    ...contact(row),
    reason: TRACE_REASONS[row.value],
    text: TRACE_TEXT[TRACE_REASONS[row.value]],
  }),
  [EventType.Moved]: ({ point, vector }: Row) => ({ previousPosition: point, previousVelocity: vector }),
  [EventType.Impulse]: ({ other, point, vector, value }: Row) => ({
    collider: other,
    point,
    impulse: vector,
    speedLimit: value,
  }),
};

/** An event as `readEvents` gives it. Its `type` decides which other fields it has. */
export type CharacterEvent<Type extends EventType = EventType> = {
  [T in Type]: { type: T; entity: number } & ReturnType<(typeof READERS)[T]>;
}[Type];

/** The events of the last step or frame as rows of numbers, which a game can read without allocating. */
export function getEvents(world: CharacterWorld): Events {
  const { eventLog, sim } = runtimeOf(world);
  eventLog.hideRecycled();
  return sim.events;
}

const checkType = oneOf(undefined, ...Object.values(EventType));
const checkFirst = wholeBetween(0, Number.MAX_SAFE_INTEGER);

/**
 * The events of the last step or frame as objects, or in `beforeTick` those of the last tick: all, or those of one type.
 * With `first`, the list starts at that index of `getEvents`.
 */
export function readEvents<Type extends EventType = EventType>(
  world: CharacterWorld,
  type?: Type,
  first?: number,
): CharacterEvent<Type>[] {
  checkType('type', type);
  if (first !== undefined) checkFirst('first', first);
  const frame = getEvents(world);
  const [{ rows, count }, begin] = first === undefined ? runtimeOf(world).eventLog.unread : [frame, first];
  const vectorAt = (at: number): Vector => [rows[at], rows[at + 1], rows[at + 2]];
  const events: object[] = [];
  for (let at = begin * EventField.stride; at < count * EventField.stride; at += EventField.stride) {
    const found = rows[at + EventField.type] as EventType;
    if (type !== undefined && found !== type) continue;
    const row = {
      other: rows[at + EventField.other],
      point: vectorAt(at + EventField.point),
      vector: vectorAt(at + EventField.vector),
      value: rows[at + EventField.value],
    };
    events.push({ type: found, entity: rows[at + EventField.entity], ...READERS[found](row) });
  }
  return events as CharacterEvent<Type>[];
}

/** The volumes that a character was in at the end of the last tick. */
export function getOverlaps(world: CharacterWorld, eid: number): number[] {
  const { overlaps } = runtimeForCharacter(world, eid).sim;
  return Array.from({ length: overlaps.count(eid) }, (_, index) => overlaps.at(eid, index));
}

/** Makes each tick report, as `Trace` events, why one character moved as it did. `null` ends the trace. */
export function traceCharacter(world: CharacterWorld, eid: number | null): void {
  (eid === null ? runtimeOf(world) : runtimeForCharacter(world, eid)).sim.tick.traced = eid ?? 0;
}
