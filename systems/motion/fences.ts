// The planes that keep a character clear of its neighbours for one tick. Each divides the room between a pair.
import type { Hit } from '../../collision/probe';
import { Vec3 } from '../../collision/vec3';

// A fence. Its normal is in the character's own frame, and points away from the neighbour.
export const NORMAL = 0;
/** How far it may go towards the neighbour by its own move, and by being shoved. They become offsets from the origin. */
export const ROOM = 3;
export const SHOVED_ROOM = 4;
export const NEIGHBOUR = 5;
/** How fast the neighbour is going the way that the fence blocks. */
export const RECEDING = 6;
export const GAP = 7;
/** How far it has to get out of the neighbour's way. */
export const RETREAT = 8;
export const FENCE_STRIDE = 9;

/** Metres. A move that ends no further than this through a fence is rounding. */
const THROUGH = 1e-7;
/** Above 1, so that no slope of it is a floor. */
const NEVER_FLOOR = 2;

const normal = new Vec3();

/** The fences of every character in the chunk that a thread is running. */
export class Fences {
  numbers = new Float64Array(256 * FENCE_STRIDE);
  used = 0;
  /** Those of the character in the mover. */
  begin = 0;
  end = 0;
  /** `ROOM` or `SHOVED_ROOM`. */
  limit = ROOM;
  /** Of the fence that `block` found last. */
  receding = 0;

  /** Makes room for one more at `used`. */
  reserve(): void {
    if (this.used + 2 * FENCE_STRIDE <= this.numbers.length) return;
    const larger = new Float64Array(2 * this.numbers.length);
    larger.set(this.numbers);
    this.numbers = larger;
  }

  /** Keeps the fence written at `used`. They are sorted by geometry, so that nothing depends on the order of entities. */
  keep(first: number): void {
    const { numbers } = this;
    let at = this.used;
    this.used += FENCE_STRIDE;
    for (; at > first && this.precedes(at, at - FENCE_STRIDE); at -= FENCE_STRIDE) {
      for (let i = at; i < at + FENCE_STRIDE; i++) {
        const value = numbers[i];
        numbers[i] = numbers[i - FENCE_STRIDE];
        numbers[i - FENCE_STRIDE] = value;
      }
    }
  }

  /** Whether the character in the mover has any. */
  get any(): boolean {
    return this.begin < this.end;
  }

  /** Whether any neighbour is making the character in the mover give way. */
  get pressed(): boolean {
    for (let at = this.begin; at < this.end; at += FENCE_STRIDE) if (this.numbers[at + RETREAT] !== 0) return true;
    return false;
  }

  private precedes(a: number, b: number): boolean {
    const { numbers } = this;
    if (numbers[a + GAP] !== numbers[b + GAP]) return numbers[a + GAP] < numbers[b + GAP];
    for (let axis = NORMAL; axis < NORMAL + 3; axis++) {
      if (numbers[a + axis] !== numbers[b + axis]) return numbers[a + axis] < numbers[b + axis];
    }
    return false;
  }

  /** Whether a fence stops a step sooner than `hit`, or at all unless `blocked`. If so it becomes the hit, but for its point. */
  block(from: Vec3, step: Vec3, hit: Hit, blocked: boolean): boolean {
    const { numbers, limit } = this;
    let soonest = blocked ? hit.measure : 1;
    let found = -1;
    for (let at = this.begin; at < this.end; at += FENCE_STRIDE) {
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
    normal.read(numbers, found + NORMAL);
    hit.measure = soonest;
    hit.normal.copy(normal);
    hit.face.copy(normal);
    hit.onEdge = false;
    hit.isCharacter = true;
    hit.floorY = NEVER_FLOOR;
    hit.entity = numbers[found + NEIGHBOUR] | 0;
    this.receding = numbers[found + RECEDING];
    return true;
  }
}
