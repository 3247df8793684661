// Works out where a client was showing the others, from the updates that it was sent.
import { type CharacterPose, type CharacterWorld, describeShape } from 'bitecs-character';
import { createPose, type Keyframe, ridesIn, Timeline } from '../timeline';
import type { CharacterRecord } from '../wire/record';
import { decodeUpdate, type Update } from '../wire/update-packet';
import type { Snapshot } from './snapshot';

/** Ticks. Updates from this long before the view are read, and more for characters that are sent seldom. */
const LOOK_BACK = 30;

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

/** An update is decoded when a rewind first needs it, so a seat that never rewinds pays nothing. */
const decoded = new WeakMap<PastUpdate, Update>();

/** The poses of the characters that the updates name. The rest have been standing still, or are out of sight. */
export function posesInView(
  world: CharacterWorld,
  snapshot: Snapshot,
  history: readonly PastUpdate[],
  view: View,
): CharacterPose[] {
  const timelines = new Map<number, Timeline>();
  for (const update of updatesBehind(history, view)) addKeyframes(timelines, world, snapshot, update, view.delay);
  const poseOfPlatform = (base: number) => describeShape(world, base);
  return Array.from(timelines, ([eid, timeline]) => {
    const pose = createPose();
    const { radius, height } = timeline.sample(view.tick, poseOfPlatform, pose, [0, 0, 0]).body;
    return { eid, position: pose.position, radius, height };
  });
}

/** The updates that the view can depend on, oldest first. */
function updatesBehind(history: readonly PastUpdate[], view: View): Update[] {
  const updates: Update[] = [];
  let longestLag = 0;
  for (let i = history.length - 1; i >= 0 && history[i].tick >= view.tick - LOOK_BACK - 2 * longestLag; i--) {
    const past = history[i];
    if (!past.acknowledged && past.tick > view.limit) continue;
    const update = decoded.get(past) ?? decodeUpdate(past.bytes);
    decoded.set(past, update);
    // A pose that was due before the limit counts as received. Otherwise a client could hold a target still by denying it.
    // The second lag spares an honest client that lost one of a distant character's rare records.
    const isOverdue = ({ lag }: CharacterRecord): boolean => past.tick + 2 * lag <= view.limit;
    updates.push(past.acknowledged ? update : { ...update, records: update.records.filter(isOverdue) });
    for (const { lag } of update.records) longestLag = Math.max(longestLag, lag);
  }
  return updates.reverse();
}

function addKeyframes(
  timelines: Map<number, Timeline>,
  world: CharacterWorld,
  snapshot: Snapshot,
  update: Update,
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
