// Ends motion sources, and tells the game.

import type { Components } from '../../components';
import { type EventBuffer, EventType } from '../../components/events';
import { SourceFlag } from '../../components/sources';
import { Vec3 } from '../../math/vec3';

export type SourceColumns = Components['Source0'];

const NOWHERE = new Vec3();
const outcome = new Vec3();

/** `completed` says that the source ran for all of its time. */
export function reportEnd(events: EventBuffer, id: number, serial: number, completed: boolean): void {
  outcome.x = completed ? 1 : 0;
  events.value = serial;
  events.add(EventType.MotionEnded, id, 0, NOWHERE, outcome);
}

export function endSource(source: SourceColumns, id: number, events: EventBuffer, completed: boolean): void {
  reportEnd(events, id, source.serial[id], completed);
  source.serial[id] = 0;
}

/** Ends a character's `moveTo` sources, which would drag the character back after a teleport. */
export function endMovesTo({ sources }: { sources: readonly SourceColumns[] }, id: number, events: EventBuffer): void {
  for (let i = 0; i < sources.length; i++) {
    const source = sources[i];
    if (source.serial[id] !== 0 && (source.flags[id] & SourceFlag.MoveTo) !== 0) endSource(source, id, events, false);
  }
}
