// The timed motion sources of one character.
import type { Components } from '../../components';
import { SourceFlag } from '../../components/sources';

export type SourceColumns = Components['Source0'];

/** The override with the highest priority, and of those the newest. */
export function findLeader(sources: readonly SourceColumns[], id: number): SourceColumns | undefined {
  let leader: SourceColumns | undefined;
  for (let i = 0; i < sources.length; i++) {
    const source = sources[i];
    if (source.serial[id] === 0 || (source.flags[id] & SourceFlag.Additive) !== 0) continue;
    if (
      leader === undefined ||
      (source.priority[id] - leader.priority[id] || source.serial[id] - leader.serial[id]) > 0
    )
      leader = source;
  }
  return leader;
}
