// Works out where a client was showing the others, from the updates that it was sent.
import { type CharacterPose, type CharacterWorld, describeShape } from 'bitecs-character';
import { createPose, type Keyframe, ridesIn, Timeline } from '../timeline';
import { type CharacterRecord, toSteps } from '../wire/record';
import { decodeUpdate, type Update } from '../wire/update-packet';
import { MIN_REST, type Rest } from './rests';
import type { Snapshot } from './snapshot';

/** Ticks. Updates from this long before the view are read, and more for characters that are sent seldom. */
const LOOK_BACK = 2 * MIN_REST;

export interface PastUpdate {
  readonly tick: number;
  readonly bytes: Uint8Array;
  readonly acknowledged: boolean;
}

/** A moment on a client's screen. */
export interface View {
  readonly tick: number;
  /** The earliest that the client may claim. */
  readonly limit: number;
  /** The client's `delay` option. */
  readonly delay: number;
}

type News = Pick<Update, 'tick' | 'records' | 'removed' | 'bases'>;

/** An update is decoded when a rewind first needs it, so a seat that never rewinds pays nothing. */
const decoded = new WeakMap<PastUpdate, Update>();

/** The poses of the characters that may have moved since the view. `shown` lists those that the client has. */
export function posesInView(
  world: CharacterWorld,
  snapshot: Snapshot,
  history: readonly PastUpdate[],
  shown: Uint32Array,
  view: View,
): CharacterPose[] {
  const timelines = new Map<number, Timeline>();
  const { updates, from } = updatesBehind(history, view);
  for (const news of [...restsLeft(world, snapshot, shown, from), ...updates])
    addKeyframes(timelines, world, snapshot, news, view.delay);
  const poseOfPlatform = (base: number) => describeShape(world, base);
  return Array.from(timelines, ([eid, timeline]) => {
    const pose = createPose();
    const { radius, height } = timeline.sample(view.tick, poseOfPlatform, pose, [0, 0, 0]).body;
    return { eid, position: pose.position, radius, height };
  });
}

/** The rests that characters were in at `tick` and have left since, each as the update that told of it. */
function restsLeft(world: CharacterWorld, snapshot: Snapshot, shown: Uint32Array, tick: number): News[] {
  const news: News[] = [];
  for (const eid of shown) {
    const rest = snapshot.rests.at(eid, tick);
    if (rest && hasEnded(world, rest))
      news.push({ tick: rest.since, records: [rest.record], removed: [], bases: rest.base ? [rest.base] : [] });
  }
  return news;
}

/** A character may have set off or crouched since the last snapshot. */
function hasEnded({ characters: { Position, MovementMode } }: CharacterWorld, { until, record }: Rest): boolean {
  const { id, position, crouched } = record;
  return (
    until !== Infinity ||
    crouched !== (MovementMode.crouched[id] !== 0) ||
    [Position.x, Position.y, Position.z].some((column, axis) => toSteps(column[id]) !== toSteps(position[axis]))
  );
}

/** The updates that the view can depend on, oldest first, and the tick from which they were looked for. */
function updatesBehind(history: readonly PastUpdate[], view: View): { updates: Update[]; from: number } {
  const updates: Update[] = [];
  let from = view.tick - LOOK_BACK;
  for (let i = history.length - 1; i >= 0 && history[i].tick >= from; i--) {
    const past = history[i];
    if (!past.acknowledged && past.tick > view.limit) continue;
    const update = decoded.get(past) ?? decodeUpdate(past.bytes);
    decoded.set(past, update);
    // A pose that was due before the limit counts as received. Otherwise a client could hold a target still by denying it.
    // The second lag spares an honest client that lost one of a distant character's rare records.
    const isOverdue = ({ lag }: CharacterRecord): boolean => past.tick + 2 * lag <= view.limit;
    updates.push(past.acknowledged ? update : { ...update, records: update.records.filter(isOverdue) });
    for (const { lag } of update.records) from = Math.min(from, view.tick - LOOK_BACK - 2 * lag);
  }
  return { updates: updates.reverse(), from };
}

function addKeyframes(
  timelines: Map<number, Timeline>,
  world: CharacterWorld,
  snapshot: Snapshot,
  update: News,
  delay: number,
): void {
  const { tick } = update;
  const rideOf = ridesIn(world, update, ({ id }) => id);
  for (const id of update.removed) timelines.delete(id);
  for (const record of update.records) {
    if (!snapshot.isSameCharacter(record.id, tick)) continue;
    const timeline = timelines.get(record.id);
    const body = record.body ?? snapshot.bodyAt(record.id, tick);
    const keyframe: Keyframe = { at: tick + record.lag, record, body, ride: rideOf(record) };
    if (timeline) timeline.add(keyframe, tick - delay);
    else timelines.set(record.id, new Timeline(keyframe));
  }
}
