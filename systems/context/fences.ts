// The planes that keep a character clear of its neighbours for one tick. Each divides the room between a pair.

import { Hit, NEVER_WALKABLE } from '../../collision/shapes';
import type { Components } from '../../components';
import { DOUBLE_ZERO } from '../../math/double-zero';
import { Vec3 } from '../../math/vec3';
import { CHUNK } from './tick';

/** One fence, on its way into the list. */
export class Fence {
  /** In the character's own frame, away from the neighbour. */
  readonly normal = new Vec3();
  /** How far it may go towards the neighbour by its own move, and by being shoved. */
  room = DOUBLE_ZERO;
  shovedRoom = DOUBLE_ZERO;
  neighbour = 0;
  /** How fast the neighbour is going the way that the fence blocks. */
  receding = DOUBLE_ZERO;
  gap = DOUBLE_ZERO;
  /** How far it has to get out of the neighbour's way. */
  retreat = DOUBLE_ZERO;
}

// The same in the list, where each room is an offset from the origin.
const NORMAL = 0;
const ROOM = 3;
const SHOVED_ROOM = 4;
const NEIGHBOUR = 5;
const RECEDING = 6;
const GAP = 7;
const RETREAT = 8;
const STRIDE = 9;

/** Metres. A move that ends no further than this through a fence is rounding. */
const THROUGH = 1e-7;
/** In its radius. A drifter that overlaps nobody by more has found its place. */
const NEARLY_CLEAR = 0.2;

const PER_CHARACTER = 24;
export const fenceBytes = (rows: number): number => (rows + CHUNK) * PER_CHARACTER * STRIDE * 8;

const unwanted = new Hit();

/** The fences of every character in the chunk that a thread is running. */
export class Fences {
  /** Of the fence that `block` found last. */
  receding = DOUBLE_ZERO;

  private used = 0;
  private full = 0;
  /** Those of the character in the mover. */
  private begin = 0;
  private end = 0;

  constructor(private readonly numbers: Float64Array) {}

  /** Begins to fill the room of the chunk that starts at this place in the tick's order. */
  clear(first: number): void {
    this.used = this.begin = this.end = first * PER_CHARACTER * STRIDE;
    this.full = (first + CHUNK) * PER_CHARACTER * STRIDE;
  }

  /** Takes up one character's. */
  select({ firstFence, lastFence }: Components['TickState'], id: number): void {
    this.begin = firstFence[id];
    this.end = lastFence[id];
  }

  /** Starts another character's, which `add` adds to and `close` hands to it. */
  open(): void {
    this.begin = this.end = this.used;
  }

  close({ firstFence, lastFence }: Components['TickState'], id: number): void {
    firstFence[id] = this.begin;
    lastFence[id] = this.end;
  }

  /** They are kept sorted by geometry, nearest first, so that nothing depends on the order of entities. */
  add(fence: Fence, position: Vec3): void {
    if (this.used === this.full) return;
    const { numbers, used: at } = this;
    const { normal } = fence;
    const here = normal.x * position.x + normal.y * position.y + normal.z * position.z;
    normal.write(numbers, at + NORMAL);
    numbers[at + ROOM] = here - fence.room;
    numbers[at + SHOVED_ROOM] = here - fence.shovedRoom;
    numbers[at + NEIGHBOUR] = fence.neighbour;
    numbers[at + RECEDING] = fence.receding;
    numbers[at + GAP] = fence.gap;
    numbers[at + RETREAT] = fence.retreat;
    this.end = this.used = at + STRIDE;
    for (let last = at; last > this.begin && this.precedes(last, last - STRIDE); last -= STRIDE) this.swapBack(last);
  }

  get any(): boolean {
    return this.begin < this.end;
  }

  /** Whether any neighbour is making it give way. */
  get pressed(): boolean {
    for (let at = this.begin; at < this.end; at += STRIDE) if (this.numbers[at + RETREAT] !== 0) return true;
    return false;
  }

  isNearlyClear({ radius }: { radius: number }): boolean {
    return !this.any || this.numbers[this.begin + GAP] > -NEARLY_CLEAR * radius;
  }

  sumRetreats(sum: Vec3): void {
    const { numbers } = this;
    sum.clear();
    for (let at = this.begin; at < this.end; at += STRIDE) {
      sum.x += numbers[at + NORMAL] * numbers[at + RETREAT];
      sum.y += numbers[at + NORMAL + 1] * numbers[at + RETREAT];
      sum.z += numbers[at + NORMAL + 2] * numbers[at + RETREAT];
    }
  }

  letShovesThrough(): void {
    for (let at = this.begin; at < this.end; at += STRIDE) this.numbers[at + SHOVED_ROOM] = -Infinity;
  }

  /** What it has given up it may not take back in this tick, or it would tremble. */
  holdGround({ x, y, z }: Vec3): void {
    const { numbers } = this;
    for (let at = this.begin; at < this.end; at += STRIDE) {
      if (numbers[at + RETREAT] === 0) continue;
      const here = numbers[at + NORMAL] * x + numbers[at + NORMAL + 1] * y + numbers[at + NORMAL + 2] * z;
      numbers[at + ROOM] = Math.max(numbers[at + ROOM], here);
    }
  }

  wouldBlock(from: Vec3, step: Vec3): boolean {
    return this.any && this.block(false, from, step, unwanted, false);
  }

  /** Whether a fence stops a step sooner than `hit`, or at all unless `blocked`. If so it becomes the hit, but for its point. */
  block(shoved: boolean, from: Vec3, step: Vec3, hit: Hit, blocked: boolean): boolean {
    const { numbers } = this;
    const limit = shoved ? SHOVED_ROOM : ROOM;
    let soonest = blocked ? hit.fraction : 1;
    let found = -1;
    for (let at = this.begin; at < this.end; at += STRIDE) {
      const x = numbers[at + NORMAL];
      const y = numbers[at + NORMAL + 1];
      const z = numbers[at + NORMAL + 2];
      const closing = -(x * step.x + y * step.y + z * step.z);
      const room = Math.max(x * from.x + y * from.y + z * from.z - numbers[at + limit], 0);
      if (closing <= room + THROUGH || room >= soonest * closing) continue;
      soonest = room / closing;
      found = at;
    }
    if (found < 0) return false;
    hit.fraction = soonest;
    hit.normal.read(numbers, found + NORMAL);
    hit.face.copy(hit.normal);
    hit.onEdge = false;
    hit.isCharacter = true;
    hit.minWalkableNormalY = NEVER_WALKABLE;
    hit.entity = numbers[found + NEIGHBOUR] | 0;
    this.receding = numbers[found + RECEDING];
    return true;
  }

  private precedes(a: number, b: number): boolean {
    const { numbers } = this;
    if (numbers[a + GAP] !== numbers[b + GAP]) return numbers[a + GAP] < numbers[b + GAP];
    for (let axis = NORMAL; axis < NORMAL + 3; axis++) {
      if (numbers[a + axis] !== numbers[b + axis]) return numbers[a + axis] < numbers[b + axis];
    }
    return false;
  }

  private swapBack(at: number): void {
    const { numbers } = this;
    for (let i = at; i < at + STRIDE; i++) {
      const value = numbers[i];
      numbers[i] = numbers[i - STRIDE];
      numbers[i - STRIDE] = value;
    }
  }
}
