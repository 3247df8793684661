// The goals of a whole world: the last id, the lists of zones, each goal, and the search that is under way.
import type { Plane, Zone } from '../../../collision/nav/zones';
import { MAX_COORDINATE } from '../../../components/limits';
import { Vec3 } from '../../../math/vec3';
import type { Target } from '../../goals/goal';
import { captureGoals, type SavedGoal, type SavedGoalField } from '../../goals/saved-goals';
import type { Reader, Writer } from '../bytes';
import { corrupt } from '../errors';
import { MAX_HIDDEN_VALUE } from '../parsed';
import type { Section } from './section';

enum TargetKind {
  None = 0,
  Character = 1,
  Place = 2,
}

export const GOALS: Section = {
  tag: 6,

  write(out, { wholeWorld }, runtime) {
    if (!wholeWorld || runtime.goals.lastId === 0) return false;
    const { lastId, zoneLists, goals, search } = captureGoals(runtime.goals);
    out.u32(lastId);
    writeList(out, zoneLists, (zones) => writeList(out, zones, (zone) => writeZone(out, zone)));
    writeList(out, goals, (goal) => writeGoal(out, goal));
    out.u32(search?.goal ?? 0);
    if (search) {
      writePoint(out, search.origin);
      out.u32(search.settled);
    }
    return true;
  },

  read(input, state) {
    const lastId = input.u32();
    const zoneLists = readList(input, () => readList(input, () => readZone(input)));
    const goals = readList(input, () => readGoal(input, zoneLists.length));
    const goal = input.u32();
    const search = goal === 0 ? null : { goal, origin: readPoint(input), settled: input.u32() };
    const ids = new Set(goals.map(({ id }) => id));
    check(zoneLists.length > 0 && lastId < 2 ** 31 && ids.size === goals.length && (goal === 0 || ids.has(goal)));
    check(goals.every(({ id }) => id > 0 && id <= lastId));
    state.goals = { lastId, zoneLists, goals, search };
  },
};

function check(isPossible: boolean): void {
  if (!isPossible) corrupt('a goal is impossible');
}

function writeList<T>(out: Writer, items: readonly T[], write: (item: T) => void): void {
  out.varint(items.length);
  for (const item of items) write(item);
}

function readList<T>(input: Reader, read: () => T): T[] {
  const items: T[] = [];
  for (let left = input.varint(); left > 0; left--) items.push(read());
  return items;
}

function readNumbers(input: Reader, count: number, limit: number): number[] {
  const values = Array.from({ length: count }, () => input.f64());
  check(values.every((value) => Math.abs(value) <= limit));
  return values;
}

function writePoint(out: Writer, point: Vec3): void {
  for (const value of point.toArray()) out.f64(value);
}

const readPoint = (input: Reader): Vec3 => new Vec3().from(readNumbers(input, 3, MAX_COORDINATE));

function writeZone(out: Writer, { cost, planes }: Zone): void {
  out.f64(cost);
  writeList(out, planes, (plane) => {
    for (const value of plane) out.f64(value);
  });
}

function readZone(input: Reader): Zone {
  const cost = input.f64();
  check(cost >= 1);
  return { cost, planes: readList(input, () => readNumbers(input, 4, MAX_HIDDEN_VALUE) as unknown as Plane) };
}

function writeGoal(out: Writer, { id, target, stopWithin, near, far }: SavedGoal): void {
  out.u32(id);
  out.u8(target === null ? TargetKind.None : typeof target === 'number' ? TargetKind.Character : TargetKind.Place);
  if (typeof target === 'number') out.u32(target);
  else if (target) writePoint(out, target);
  out.f64(stopWithin);
  for (const goalField of [near, far]) {
    out.varint(goalField ? goalField.zones + 1 : 0);
    if (goalField) writePoint(out, goalField.origin);
  }
}

function readGoal(input: Reader, zoneLists: number): SavedGoal {
  const id = input.u32();
  const target = readTarget(input);
  const [stopWithin] = readNumbers(input, 1, MAX_COORDINATE);
  check(stopWithin >= 0);
  return { id, target, stopWithin, near: readGoalField(input, zoneLists), far: readGoalField(input, zoneLists) };
}

function readTarget(input: Reader): Target {
  const kind = input.u8();
  check(kind in TargetKind);
  return kind === TargetKind.None ? null : kind === TargetKind.Character ? input.u32() : readPoint(input);
}

function readGoalField(input: Reader, zoneLists: number): SavedGoalField | null {
  const zones = input.varint() - 1;
  check(zones < zoneLists);
  return zones < 0 ? null : { zones, origin: readPoint(input) };
}
