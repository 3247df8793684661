// Answers "why did I stop?" for one character.
import {
  type CharacterEvent,
  type CharacterWorld,
  EventType,
  observeTicks,
  readEvents,
  traceCharacter,
} from 'bitecs-character';
import { Color, Vector3 } from 'three';
import { Lines } from './lines';

export type TraceStep = CharacterEvent<typeof EventType.Trace>;

const DECISION = new Color(0xfacc15);

const point = new Vector3();
const normal = new Vector3();

/** Keeps the decisions of one character's last tick, and draws where each was made. A world traces one at a time. */
export class TraceHelper extends Lines {
  /** The last tick's decisions, in order. They outlast frames that run no tick. */
  steps: TraceStep[] = [];

  private release: (() => void) | undefined;

  constructor(world: CharacterWorld, eid: number) {
    super();
    // Over the outline of the same character.
    this.renderOrder++;
    traceCharacter(world, eid);
    const stop = observeTicks(world, {
      after: (first) => this.show(readEvents(world, EventType.Trace, first).filter(({ entity }) => entity === eid)),
    });
    this.release = () => {
      stop();
      // The world may have been disposed of first.
      if (world.characters) traceCharacter(world, null);
    };
  }

  /** The decisions as sentences, one a line, without repeats. Empty if nothing got in the way. */
  get text(): string {
    return [...new Set(this.steps.map(({ text }) => text))].join('\n');
  }

  override dispose(): void {
    this.release?.();
    this.release = undefined;
    super.dispose();
  }

  private show(steps: TraceStep[]): void {
    this.steps = steps;
    this.erase();
    for (const step of steps) this.contact(point.fromArray(step.point), normal.fromArray(step.normal), DECISION);
  }
}
