// Lists an agent's neighbours: the few that it steers round, or all within a distance.
import { HALF_AXIS, LAST_GAP, LAYERS, MAX_NEAREST, NEAREST_BYTES, RADIUS } from '../../agent-layout';
import { CROWD_NEAREST, CROWD_WORK, scratch } from '../scratch';
import { add, dot, larger, mul, pmax, scaled, smaller, splat, sub } from '../simd';
import { agentAt, bitsOf, horizontal, numberOf, offsetBetween, setNumber, upOf } from './agent';
import { BODIES, centreInUnits, DRIFTERS, extentsInUnits, extentsOf } from './grid';
import { members } from './memory';
import { search } from './search';

/** In the agent's radius: how much further than the last tick's furthest neighbour the first search looks. */
const SLACK: f32 = 0.15;

// A key is a gap as f64, with the agent in the low bits, which an f32 leaves free. The least keys wait in this many places.
const KEYS = CROWD_WORK;
const ID_MASK: u64 = (1 << 23) - 1;

// The search that is running.
let self: u32 = 0;
let layers: i32 = 0;
let widestGap: f32 = 0;
let count: i32 = 0;

export function nearestAddress(): usize {
  return scratch + CROWD_NEAREST;
}

/** Lists the agents in some layers within a gap of an agent, seen from above, nearest first. Returns their number. */
export function findNearest(id: u32, range: f32, mask: i32): i32 {
  const agent = agentAt(id);
  self = id;
  layers = mask;
  // A short look that finds enough has found the nearest, so the guess changes no result.
  const guess = smaller(larger(0, numberOf(agent, LAST_GAP)) + SLACK * numberOf(agent, RADIUS), range);
  keepWithin(guess);
  if (count < MAX_NEAREST && guess < range) keepWithin(range);
  const listed = min(count, MAX_NEAREST);
  for (let i = 0; i < listed; i++) {
    const other = u32(load<u64>(scratch + i * 8, KEYS) & ID_MASK);
    v128.store(nearestAddress() + i * NEAREST_BYTES, horizontal(agent, offsetBetween(agentAt(other), agent)));
    store<u32>(nearestAddress() + i * NEAREST_BYTES, other, 12);
  }
  setNumber(agent, LAST_GAP, count < MAX_NEAREST ? range : f32(load<f64>(scratch + (MAX_NEAREST - 1) * 8, KEYS)));
  return listed;
}

function keepWithin(gap: f32): void {
  const agent = agentAt(self);
  const up = f32x4.abs(upOf(agent));
  const across = f32x4.sqrt(pmax(sub(splat(1), mul(up, up)), splat(0)));
  const extents = add(add(scaled(across, gap), scaled(up, numberOf(agent, HALF_AXIS))), splat(numberOf(agent, RADIUS)));
  widestGap = gap;
  count = 0;
  for (let i = 0; i < MAX_NEAREST; i++) store<f64>(scratch + i * 8, Infinity, KEYS);
  search(self, centreInUnits(agent, splat(0)), extentsInUnits(extents), BODIES, false, keepNearest);
}

function keepNearest(first: usize, end: usize): bool {
  const agent = agentAt(self);
  const keys = scratch + KEYS;
  const up = upOf(agent);
  let found = count;
  for (let at = first; at < end; at += 4) {
    const other = agentAt(load<u32>(at));
    const offset = offsetBetween(other, agent);
    const flat = horizontal(agent, offset);
    const distance = sqrt(dot(flat, flat));
    const radii = numberOf(agent, RADIUS) + numberOf(other, RADIUS);
    const level = abs(dot(offset, up)) <= radii + numberOf(agent, HALF_AXIS) + numberOf(other, HALF_AXIS);
    const heeded = i32(level) & i32(distance > 0) & i32((bitsOf(other, LAYERS) & layers) !== 0);
    const gap = select<u64>(reinterpret<u64>(f64(distance - radii)), reinterpret<u64>(f64(f32.MAX_VALUE)), heeded);
    found += i32(reinterpret<f64>(gap) <= widestGap);
    insert(keys, f64x2.splat(reinterpret<f64>(gap | load<u32>(at))));
  }
  count = found;
  return true;
}

/** An insertion sort without branches: each place takes the middle one of its key, the key before, and the new key. @inline */
function insert(keys: usize, key: v128): void {
  let before = f64x2.splat(-Infinity);
  for (let at = keys; at < keys + MAX_NEAREST * 8; at += 16) {
    const pair = v128.load(at);
    v128.store(at, f64x2.pmin(pair, f64x2.pmax(v128.shuffle<f64>(before, pair, 1, 2), key)));
    before = pair;
  }
}

/** Lists in `members`, which the tick is done with, at least the other agents within a distance. Returns how many they are. */
export function listAround(id: u32, distance: f32): i32 {
  const agent = agentAt(id);
  count = 0;
  search(
    id,
    centreInUnits(agent, splat(0)),
    extentsInUnits(extentsOf(agent, 0, distance)),
    BODIES | DRIFTERS,
    false,
    addMembers,
  );
  return count;
}

function addMembers(first: usize, end: usize): bool {
  memory.copy(members + count * 4, first, end - first);
  count += i32(end - first) >> 2;
  return true;
}
