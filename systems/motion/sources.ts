// The timed motion sources of one character.
import { CURVE_FIELDS, SourceFlag } from '../../components/sources';
import { DOUBLE_ZERO } from '../../math/double-zero';
import type { SourceColumns } from '../context/sources';

/** Whether one source outranks another: by priority, and then by being newer. */
export function outranks(source: SourceColumns, other: SourceColumns, id: number): boolean {
  return (source.priority[id] - other.priority[id] || source.serial[id] - other.serial[id]) > 0;
}

/** The override with the highest priority, and of those the newest. */
export function findLeader(sources: readonly SourceColumns[], id: number): SourceColumns | undefined {
  let leader: SourceColumns | undefined;
  for (let i = 0; i < sources.length; i++) {
    const source = sources[i];
    if (source.serial[id] === 0 || (source.flags[id] & SourceFlag.Additive) !== 0) continue;
    if (leader === undefined || outranks(source, leader, id)) leader = source;
  }
  return leader;
}

/** The integral of a source's strength over time, in seconds at full strength. */
export class Effort {
  /** The integral over all the time that the source has left. */
  left = DOUBLE_ZERO;
  /** The integral over the part of that time which is within this tick. */
  inTick = DOUBLE_ZERO;

  /** A curve is straight between its strengths, so the trapezoid rule is exact at any tick rate. */
  integrate(source: SourceColumns, id: number, durations: Float64Array): void {
    const secondsLeft = source.secondsLeft[id];
    const points = Math.min(source.curvePoints[id], CURVE_FIELDS.length);
    const step = source.curveStep[id];
    this.left = points === 0 ? secondsLeft : 0;
    this.inTick = Math.min(this.left, durations[id]);
    for (let i = 1; i < points; i++) {
      // Times are from now.
      const end = secondsLeft - (points - 1 - i) * step;
      if (end <= 0) continue;
      const begin = Math.max(end - step, 0);
      const cut = Math.min(Math.max(durations[id], begin), end);
      const last = source[CURVE_FIELDS[i]][id];
      const slope = (last - source[CURVE_FIELDS[i - 1]][id]) / step;
      this.left += (end - begin) * (last - (slope * (end - begin)) / 2);
      this.inTick += (cut - begin) * (last - slope * (end - (begin + cut) / 2));
    }
  }
}
