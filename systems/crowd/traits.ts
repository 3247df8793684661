// How a character's motion sources change the way in which it meets others.

import { CHARGES, COLLIDES, PUSHES } from '../../collision/agent-layout';
import { Encounter, SourceFlag } from '../../components/sources';
import type { SourceColumns } from '../context/sources';
import { findLeader } from '../motion/sources';

/** A profile's agent traits, as the acting sources change them. Passing outranks pushing, which outranks blocking. */
export function traitsUnderSources(traits: number, sources: readonly SourceColumns[], id: number): number {
  const leader = findLeader(sources, id);
  let encounter = Encounter.AsProfile;
  for (let i = 0; i < sources.length; i++) {
    const { serial, flags, characters } = sources[i];
    const acts = sources[i] === leader || (serial[id] !== 0 && (flags[id] & SourceFlag.Additive) !== 0);
    if (acts) encounter = Math.max(encounter, characters[id]);
  }
  if (encounter === Encounter.AsProfile) return traits;
  if (encounter === Encounter.Push) return traits | PUSHES | CHARGES;
  return traits & ~(encounter === Encounter.Pass ? PUSHES | COLLIDES : PUSHES);
}
