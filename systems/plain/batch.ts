// The kernel is far quicker over many questions than over one, so a chunk's likely ones are asked ahead, all at once.

import { BLOCKING, type Probe, SINGLE } from '../../collision/probe';
import { LEADS, THEN_DROPS } from '../../collision/query-layout';
import { GroundLimits, Shape } from '../../collision/shapes';
import type { Components } from '../../components';
import type { Profile } from '../../components/profile';
import { Vec3 } from '../../math/vec3';
import { fitCapsule, setReach } from '../context/capsule';
import { CHUNK } from '../context/tick';

/** In `floors`: the character has ended its sub-step already. */
export const FINISHED = -1;

// For each character of the batch, the record that has the answer, or `SINGLE` if none has.
export const firstSweeps = new Int16Array(CHUNK);
export const secondSweeps = new Int16Array(CHUNK);
export const floors = new Int16Array(CHUNK);

/** The character that is being asked about. */
export const body = new Shape();
export const at = new Vec3();
export const step = new Vec3();

const limits = new GroundLimits();
limits.highestEdge = Infinity;

/** The records that have been answered, and those that have been asked. */
const used = { answered: 0, asked: 0 };

export function beginBatches(): void {
  used.answered = used.asked = SINGLE + 1;
}

export function takeUp({ Position, Capsule }: Components, id: number, profile: Profile): void {
  body.lift = Capsule.radius[id];
  body.axis = Capsule.height[id];
  fitCapsule(body, profile);
  at.x = Position.x[id];
  at.y = Position.y[id];
  at.z = Position.z[id];
}

/** Asks about `step` from `at`, and for a walker about the floor at its end, where `at` is left. Returns the record. */
export function askSweep(
  probe: Probe,
  { MoveStart }: Components,
  id: number,
  profile: Profile,
  walking: boolean,
): number {
  const { slots } = probe;
  const record = used.asked++;
  slots.setShape(record, body, at, walking ? BLOCKING | LEADS | THEN_DROPS : BLOCKING | LEADS);
  slots.setFilter(record, id, profile, 0);
  slots.setMove(record, step);
  at.add(step);
  slots.setEnd(record, body, at);
  setReach(limits, at, MoveStart.y, id, profile);
  slots.setLimits(record, body, at, limits);
  return record;
}

/** Asks about the floor under `at`. Returns the record. */
export function askFloor(probe: Probe, { MoveStart }: Components, id: number, profile: Profile): number {
  const { slots } = probe;
  const record = used.asked++;
  slots.setShape(record, body, at, BLOCKING);
  slots.setFilter(record, id, profile, 0);
  setReach(limits, at, MoveStart.y, id, profile);
  slots.setLimits(record, body, at, limits);
  return record;
}

export function answerSweeps({ kernel }: Probe): void {
  kernel.sweepBatch(used.answered, used.asked);
  used.answered = used.asked;
}

export function answerFloors({ kernel }: Probe): void {
  kernel.castGroundBatch(used.answered, used.asked);
  used.answered = used.asked;
}
