// Lists an agent's neighbours: the few that it steers round, or all within a distance.
import { HALF_AXIS, LAYERS, MAX_NEAREST, NEAREST_BYTES, RADIUS } from '../../agent-layout';
import { CROWD_NEAREST, scratch } from '../scratch';
import { add, dot, scaled, smaller, splat, xOf, zOf } from '../simd';
import { agentAt, bitsOf, horizontal, numberOf, offsetBetween, upOf } from './agent';
import { BODIES, centreInUnits, DRIFTERS, extentsInUnits, extentsOf } from './grid';
import { members } from './memory';
import { search } from './search';

/** In its radius: the gap within which an agent looks first. In a packed crowd that finds enough. */
const CLOSE: f32 = 1;

// The search that is running.
let self: u32 = 0;
let layers: i32 = 0;
let widestGap: f32 = 0;
let count: i32 = 0;

export function nearestAddress(): usize {
  return scratch + CROWD_NEAREST;
}

/** Lists those in some layers within a gap of an agent, seen from above, nearest first. Returns how many there are. */
export function findNearest(id: u32, range: f32, mask: i32, crowded: bool): i32 {
  self = id;
  layers = mask;
  if (crowded) listWithin(smaller(CLOSE * numberOf(agentAt(id), RADIUS), range));
  if (!crowded || count < MAX_NEAREST) listWithin(range);
  return count;
}

function listWithin(gap: f32): void {
  const agent = agentAt(self);
  const up = f32x4.abs(upOf(agent));
  const across = f32x4.sqrt(f32x4.pmax(f32x4.sub(splat(1), f32x4.mul(up, up)), splat(0)));
  const extents = add(add(scaled(across, gap), scaled(up, numberOf(agent, HALF_AXIS))), splat(numberOf(agent, RADIUS)));
  widestGap = gap;
  count = 0;
  search(self, centreInUnits(agent, splat(0)), extentsInUnits(extents), BODIES, false, consider);
}

function consider(first: usize, end: usize): bool {
  const agent = agentAt(self);
  const up = upOf(agent);
  for (let at = first; at < end; at += 4) {
    const other = agentAt(load<u32>(at));
    const offset = offsetBetween(other, agent);
    const flat = horizontal(agent, offset);
    const distance = sqrt(dot(flat, flat));
    const radii = numberOf(agent, RADIUS) + numberOf(other, RADIUS);
    const level = abs(dot(offset, up)) <= radii + numberOf(agent, HALF_AXIS) + numberOf(other, HALF_AXIS);
    const gap = distance - radii;
    if (i32(level) & i32(distance > 0) & i32(gap <= widestGap) & i32((bitsOf(other, LAYERS) & layers) !== 0))
      insert(f32x4.replace_lane(flat, 3, gap), load<u32>(at));
  }
  return true;
}

/** An insertion sort, from the far end. @inline */
function insert(neighbour: v128, id: u32): void {
  const list = nearestAddress();
  let at = list + count * NEAREST_BYTES;
  for (; at > list && precedes(neighbour, v128.load(at - NEAREST_BYTES)); at -= NEAREST_BYTES) {
    v128.store(at, v128.load(at - NEAREST_BYTES));
    store<u32>(at, load<u32>(at - NEAREST_BYTES, 16), 16);
  }
  v128.store(at, neighbour);
  store<u32>(at, id, 16);
  count = min(count + 1, MAX_NEAREST);
}

/** Ties go by place and not by id, so that the order of entities cannot matter. @inline */
function precedes(a: v128, b: v128): bool {
  const gap = f32x4.extract_lane(a, 3);
  if (gap !== f32x4.extract_lane(b, 3)) return gap < f32x4.extract_lane(b, 3);
  return xOf(a) !== xOf(b) ? xOf(a) < xOf(b) : zOf(a) < zOf(b);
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
