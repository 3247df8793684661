// Tracks which platform each character rides. A client runs its platforms ahead of the authority but shows other
// characters behind, so it has to carry a rider through the difference.
import { type CharacterWorld, describeShape, getBase, Mode } from 'bitecs-character';
import type { Base } from '../wire/update-packet';

/** Ticks over which a rider's grip grows from 0 to 1, or fades. At once, a rider would jump by metres on a train. */
const GRIP_TICKS = 30;

export class Riders {
  /** By entity id: the kinematic collider that the character stands or rests on, has jumped from or is letting go of, or 0. */
  readonly base: Uint32Array;
  /** By entity id: the share of that collider's motion that a client adds. */
  readonly grip: Float64Array;
  /** The floors that have been looked up in this snapshot. Null for one that is no kinematic collider. */
  private readonly floors = new Map<number, Base | null>();

  constructor(
    private readonly world: CharacterWorld,
    capacity: number,
  ) {
    this.base = new Uint32Array(capacity);
    this.grip = new Float64Array(capacity);
  }

  beginSnapshot(): void {
    this.floors.clear();
  }

  /** Starts a new or teleported character with a full grip on any platform under it. */
  add(eid: number): void {
    this.release(eid);
    this.update(eid, GRIP_TICKS);
  }

  release(eid: number): void {
    this.base[eid] = this.grip[eid] = 0;
  }

  update(eid: number, ticks: number): void {
    const { FloorState, MovementMode } = this.world.characters;
    const { base, grip } = this;
    const grounded = FloorState.grounded[eid] !== 0;
    // `getBase` checks its arguments, which is too slow for every walker of a crowd.
    const floor = grounded ? FloorState.collider[eid] : MovementMode.resting[eid] !== 0 ? getBase(this.world, eid) : 0;
    if (floor !== 0 && this.find(floor)) {
      base[eid] = floor;
      grip[eid] = Math.min(grip[eid] + ticks / GRIP_TICKS, 1);
    } else if (base[eid] !== 0) {
      if (grounded || MovementMode.mode[eid] !== Mode.Falling) grip[eid] -= ticks / GRIP_TICKS;
      if (grip[eid] <= 0 || !this.find(base[eid])) this.release(eid);
    }
  }

  baseOf(eid: number): Base | null {
    return this.base[eid] === 0 ? null : this.find(this.base[eid]);
  }

  private find(id: number): Base | null {
    let floor = this.floors.get(id);
    if (floor === undefined) {
      const shape = describeShape(this.world, id);
      floor = shape?.kinematic ? { id, ...shape } : null;
      this.floors.set(id, floor);
    }
    return floor;
  }
}
