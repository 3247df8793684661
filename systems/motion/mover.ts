import { DropLimits, Hit, type Probe, Shape } from '../../collision/probe';
import { Vec3 } from '../../collision/vec3';
import type { Components } from '../../components';
import { type HitLog, MOST_HITS } from '../../components/hit-log';
import type { Profile } from '../../components/profile';
import { Floor } from './floor';
import { Planes } from './planes';

/** How much of the skin a surface may cross before it blocks. More than rounding, and far less than the skin. */
const SLOP_IN_SKINS = 0.1;

/** The character that a system is moving just now. Each thread has one, and uses it for every character in turn. */
export class Mover {
  id = 0;
  profile: Profile;
  radius = 0;
  height = 0;
  readonly position = new Vec3();
  readonly velocity = new Vec3();
  /** The move that the mode asks for in this sub-step, and how long that is. */
  readonly move = new Vec3();
  seconds = 0;
  /** The share of the move that is still to make. */
  left = 0;

  /** The capsule with its skin, placed by the character's position. */
  readonly body = new Shape();
  /** What last blocked it. */
  readonly hit = new Hit();
  readonly floor = new Floor();
  /** Where the next search for a floor may look. */
  readonly limits = new DropLimits();
  readonly planes = new Planes();

  constructor(
    readonly probe: Probe,
    readonly components: Components,
    private readonly profiles: readonly Profile[],
    private readonly hitLog: HitLog,
  ) {
    this.profile = profiles[0];
  }

  /** Takes up a character, with only its profile. */
  select(id: number): void {
    this.id = id;
    this.profile = this.profiles[this.components.MovementMode.profile[id]];
  }

  /** Takes up a character, ready to collide. */
  load(id: number): void {
    this.select(id);
    const { body, probe, profile } = this;
    const { Capsule, Position } = this.components;
    const radius = Capsule.radius[id];
    const height = Capsule.height[id];
    this.radius = radius;
    this.height = height;
    this.position.load(Position, id);
    body.radius = radius + profile.skin;
    body.axis = height - 2 * radius;
    body.lift = radius;
    body.slop = profile.skin * SLOP_IN_SKINS;
    probe.cache = id;
    probe.mask = profile.collisionMask;
  }

  /** Reads the sub-step that the character's mode has proposed. */
  loadMove(id: number): void {
    const { Step } = this.components;
    this.seconds = Step.seconds[id];
    this.move.x = Step.moveX[id];
    this.move.y = Step.moveY[id];
    this.move.z = Step.moveZ[id];
  }

  /** Keeps a move or a velocity within the profile's plane. */
  constrain(v: Vec3): void {
    if (this.profile.plane !== null) v.flatten(this.profile.plane);
  }

  /** The same for a walker's horizontal vector, which stays horizontal. */
  constrainOnGround(v: Vec3): void {
    if (this.profile.groundPlane !== null) v.flatten(this.profile.groundPlane);
  }

  /** Moves by `step` or until something blocks the way. True, with `hit` set, if something did. */
  advance(step: Vec3): boolean {
    const { position, hit } = this;
    this.constrain(step);
    const blocked = this.probe.sweep(this.body, position, step, hit);
    const share = blocked ? hit.measure : 1;
    position.x += step.x * share;
    position.y += step.y * share;
    position.z += step.z * share;
    return blocked;
  }

  /** Shows `hit` to the game. */
  reportHit(): void {
    const { Contacts } = this.components;
    const { id } = this;
    if (Contacts.hitCount[id] < MOST_HITS) this.hitLog.write(id, Contacts.hitCount[id]++, this.hit);
  }

  /** Shows `hit` to the game as a wall or a ceiling. */
  reportObstacle(): void {
    this.reportHit();
    const { Contacts } = this.components;
    const { id } = this;
    const { normal } = this.hit;
    if (this.hitCeiling()) {
      Contacts.onCeiling[id] = 1;
      Contacts.ceilingNormalX[id] = normal.x;
      Contacts.ceilingNormalY[id] = normal.y;
      Contacts.ceilingNormalZ[id] = normal.z;
    } else {
      Contacts.onWall[id] = 1;
      Contacts.wallNormalX[id] = normal.x;
      Contacts.wallNormalY[id] = normal.y;
      Contacts.wallNormalZ[id] = normal.z;
    }
  }

  hitCeiling(): boolean {
    return -this.hit.normal.y >= this.profile.floorY;
  }

  /** Whether a hit is with a walkable face, and no steeper itself. */
  isFloor(hit: Hit): boolean {
    return this.isWalkable(hit.face) && this.isWalkable(hit.normal);
  }

  isWalkable(normal: Vec3): boolean {
    return normal.y >= this.profile.floorY;
  }
}
