// Tracks which platform each character rides. A client runs its platforms ahead of the authority but shows other
// characters behind, so it has to carry a rider through the difference.
import { type CharacterWorld, describeShape, getBase, Mode, raycast } from 'bitecs-character';
import { quat, vec3 } from 'gl-matrix';
import type { Base } from '../wire/update-packet';

/** Ticks over which a rider's grip grows from 0 to 1, or fades. At once, a rider would jump by metres on a train. */
const GRIP_TICKS = 30;
/** Metres below its take-off at which a falling rider may have missed the platform. A step down is less. */
const MISSED_DEPTH = 0.5;
/** Metres. A falling rider keeps its grip over a platform that is this far below. */
const DECK_REACH = 100;

const feet = [0.5, 0.5, 0.5];
const down = [0.5, 0.5, 0.5];
const offset = [0.5, 0.5, 0.5];
const oldMotion = [0.5, 0.5, 0.5];
const newMotion = [0.5, 0.5, 0.5];
const turn = [0.5, 0.5, 0.5, 0.5];

export class Riders {
  /** By entity id: the kinematic collider that the character stands or rests on, has jumped from or is letting go of, or 0. */
  readonly base: Uint32Array;
  /** By entity id: the share of that collider's motion that a client adds. */
  readonly grip: Float64Array;
  /** By entity id: how far below that collider's origin the character last stood. */
  private readonly depth: Float64Array;
  /** The floors that have been looked up in this snapshot. Null for one that is no kinematic collider. */
  private floors = new Map<number, Base | null>();
  private lastFloors = new Map<number, Base | null>();

  constructor(
    private readonly world: CharacterWorld,
    capacity: number,
  ) {
    this.base = new Uint32Array(capacity);
    this.grip = new Float64Array(capacity);
    this.depth = new Float64Array(capacity);
  }

  beginSnapshot(): void {
    [this.floors, this.lastFloors] = [this.lastFloors, this.floors];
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
    const { MovementMode } = this.world.characters;
    const floor = this.findFloor(eid);
    const base = this.baseOf(eid);
    const step = ticks / GRIP_TICKS;
    if (!base) this.release(eid);
    if (floor || base) this.locate(eid);
    if (floor && base && floor !== base) this.cross(eid, base, floor, step);
    else if (floor) this.hold(eid, floor, this.grip[eid] + step);
    else if (base && (MovementMode.mode[eid] !== Mode.Falling || this.hasMissed(eid, base))) this.loosen(eid, step);
  }

  baseOf(eid: number): Base | null {
    return this.base[eid] === 0 ? null : this.find(this.base[eid]);
  }

  /** The platform that a character stands or rests on. */
  private findFloor(eid: number): Base | null {
    const { FloorState, MovementMode } = this.world.characters;
    // `getBase` checks its arguments, which is too slow for every walker of a crowd.
    if (FloorState.grounded[eid] !== 0) return this.find(FloorState.collider[eid]);
    return MovementMode.resting[eid] !== 0 ? this.find(getBase(this.world, eid)) : null;
  }

  /** Sets `feet` and `down` to a character's. */
  private locate(eid: number): void {
    const { Position, UpFrame } = this.world.characters;
    vec3.set(feet, Position.x[eid], Position.y[eid], Position.z[eid]);
    vec3.set(down, 0, -1, 0);
    if (UpFrame.turned[eid] === 0) return;
    vec3.transformQuat(down, down, quat.set(turn, UpFrame.x[eid], UpFrame.y[eid], UpFrame.z[eid], UpFrame.w[eid]));
  }

  private hold(eid: number, floor: Base, grip: number): void {
    this.base[eid] = floor.id;
    this.grip[eid] = Math.min(grip, 1);
    this.depth[eid] = depthBelow(floor);
  }

  private loosen(eid: number, step: number): void {
    this.grip[eid] -= step;
    if (this.grip[eid] <= 0) this.release(eid);
  }

  /** Changes platform once some grip on the new one adds nearly the motion that the grip on the old one does. */
  private cross(eid: number, base: Base, floor: Base, step: number): void {
    // A platform's motion is known from its second snapshot on.
    if (!this.findMotion(base, oldMotion) || !this.findMotion(floor, newMotion)) return;
    const allowed = step * vec3.length(oldMotion);
    vec3.scale(oldMotion, oldMotion, this.grip[eid]);
    const squared = vec3.squaredLength(newMotion);
    const grip = squared > 0 ? Math.min(Math.max(vec3.dot(oldMotion, newMotion) / squared, 0), 1) : this.grip[eid];
    const leap = vec3.length(vec3.scaleAndAdd(offset, oldMotion, newMotion, -grip));
    if (leap <= allowed) this.hold(eid, floor, grip);
    else this.loosen(eid, step);
  }

  /** Sets `out` to how far a platform's point at `feet` has come since the last snapshot. False if that is unknown. */
  private findMotion(now: Base, out: number[]): boolean {
    const then = this.lastFloors.get(now.id);
    if (!then) return false;
    quat.multiply(turn, then.rotation, quat.conjugate(turn, now.rotation));
    vec3.transformQuat(out, vec3.subtract(out, feet, now.position), turn);
    vec3.subtract(out, feet, vec3.add(out, out, then.position));
    return true;
  }

  /** Whether a falling rider is past the height that it left from, with no platform to come down on. */
  private hasMissed(eid: number, base: Base): boolean {
    if (!(depthBelow(base) > this.depth[eid] + MISSED_DEPTH)) return false;
    const below = raycast(this.world, feet, down, DECK_REACH);
    return !below || !this.find(below.collider);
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

/** How far `feet` is below a platform's origin. */
function depthBelow({ position }: Base): number {
  return vec3.dot(vec3.subtract(offset, feet, position), down);
}
