// A game's own pass. It runs on the calling thread, between two stages of the schedule.
import { Claim } from '../../components/tick-state';
import type { ChunkLists } from '../../systems/context/chunk-lists';
import type { Simulation } from '../../systems/context/simulation';
import { chooseSubstep } from '../../systems/context/substeps';
import { isInRound, placeAfter, placeBefore, ROUND_BEGIN } from '../schedule/passes';

export const SYSTEM_PLACES = ['input', 'velocity', 'sweep-and-slide', 'floor', 'rotation'] as const;
export type SystemName = (typeof SYSTEM_PLACES)[number];

/** The systems that a game may replace, and how a character is marked for that. */
export const REPLACEABLE = { velocity: Claim.Velocity, rotation: Claim.Rotation };

export interface GameSystemSpec {
  readonly before?: SystemName | undefined;
  readonly after?: SystemName | undefined;
  readonly instead?: keyof typeof REPLACEABLE | undefined;
  /** The entities that the system runs for. */
  match(): ArrayLike<number>;
  run(eids: Uint32Array, seconds: Float64Array): void;
}

export class GameSystem {
  readonly place: number;
  /** The order of the systems in one place: those after a pass, those before the next, those instead of it. */
  readonly rank: number;
  /** Whether any entity matched as the tick began. */
  wanted = false;

  private readonly claims: number;
  /** 1 for each entity that matched. */
  private readonly matches: Uint8Array;
  private readonly eids: Uint32Array;
  private readonly seconds: Float64Array;

  constructor(
    private readonly spec: GameSystemSpec,
    /** The index of the system's name in the profiler's list. */
    readonly timer: number,
    rows: number,
  ) {
    const { before, after, instead } = spec;
    this.place = after ? placeAfter(after) : placeBefore((before ?? instead) as SystemName);
    this.rank = after ? 0 : before ? 1 : 2;
    this.claims = (isInRound(this.place) ? Claim.Substeps : 0) | (instead ? REPLACEABLE[instead] : 0);
    this.matches = new Uint8Array(rows);
    this.eids = new Uint32Array(rows);
    this.seconds = new Float64Array(rows);
  }

  /** Begins a tick: notes the entities that match, and adds its `Claim` bits to theirs. */
  match(claims: Uint8Array): void {
    const { matches } = this;
    const found = this.spec.match();
    matches.fill(0);
    for (let i = 0; i < found.length; i++) {
      matches[found[i]] = 1;
      claims[found[i]] |= this.claims;
    }
    this.wanted = found.length > 0;
  }

  run(sim: Simulation, round: number): void {
    const count = this.gather(sim.chunks);
    if (count === 0) return;
    this.writeSeconds(sim, count, round);
    this.spec.run(this.eids.subarray(0, count), this.seconds);
  }

  private gather(chunks: ChunkLists): number {
    const { eids, matches } = this;
    const inRound = isInRound(this.place);
    const ids = inRound ? chunks.active : chunks.all;
    let count = 0;
    for (let chunk = 0; chunk < chunks.count; chunk++) {
      const end = inRound ? chunks.activeEndOf(chunk) : chunks.endOf(chunk);
      for (let i = chunks.beginOf(chunk); i < end; i++) {
        eids[count] = ids[i];
        count += matches[ids[i]];
      }
    }
    return count;
  }

  private writeSeconds(sim: Simulation, count: number, round: number): void {
    const { eids, seconds, place } = this;
    const { TickState } = sim.components;
    if (this.spec.instead === 'velocity') {
      for (let i = 0; i < count; i++) {
        const character = sim.select(eids[i]);
        chooseSubstep(character, round);
        seconds[eids[i]] = character.seconds;
      }
    } else if (isInRound(place)) {
      const column = place === ROUND_BEGIN ? TickState.timeLeft : TickState.seconds;
      for (let i = 0; i < count; i++) seconds[eids[i]] = column[eids[i]];
    } else {
      for (let i = 0; i < count; i++) seconds[eids[i]] = TickState.duration[eids[i]];
    }
  }
}
