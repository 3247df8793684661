// Debug drawing of what the simulation sees.
import type { CharacterComponents, CharacterWorld } from 'bitecs-character';
import { Color, Quaternion, Vector3 } from 'three';
import { checkEntities, componentsOf } from './checks';
import { Lines } from './lines';

const GROUNDED = new Color(0x22c55e);
const AIRBORNE = new Color(0x38bdf8);
const STUCK = new Color(0xff00ff);
const STEEP = new Color(0xf59e0b);
const BLOCKING = new Color(0xef4444);

/** Lines in half a circle. */
const ARC = 8;
const arc = (first: number, place: (cos: number, sin: number) => Vector3): Vector3[] =>
  Array.from({ length: ARC + 1 }, (_, i) => first + (i * Math.PI) / ARC).map((a) => place(Math.cos(a), Math.sin(a)));

/** A closed path round a capsule: points on a unit sphere, each of which belongs to the lower cap (0) or the upper (1). */
type Loop = { point: Vector3; cap: number }[];
const loop = (place: (cos: number, sin: number) => Vector3, firstCap: number, secondCap: number): Loop => [
  ...arc(0, place).map((point) => ({ point, cap: firstCap })),
  ...arc(Math.PI, place).map((point) => ({ point, cap: secondCap })),
];
const OUTLINE = [
  loop((cos, sin) => new Vector3(cos, sin, 0), 1, 0),
  loop((cos, sin) => new Vector3(0, sin, cos), 1, 0),
  loop((cos, sin) => new Vector3(cos, 0, sin), 0, 0),
  loop((cos, sin) => new Vector3(cos, 0, sin), 1, 1),
];

const frame = new Quaternion();
const feet = new Vector3();
const from = new Vector3();
const to = new Vector3();
const normal = new Vector3();

/**
 * Draws characters' capsules, floors, walls and ceilings as the last tick left them.
 * Add the helper directly to the scene.
 */
export class CharacterHelper extends Lines {
  update(world: CharacterWorld, eids: ArrayLike<number>): void {
    const c = componentsOf(world);
    checkEntities(c, eids);
    this.erase();
    for (let i = 0; i < eids.length; i++) {
      this.drawCapsule(c, eids[i]);
      this.drawFloor(c, eids[i]);
      this.drawContacts(c, eids[i]);
    }
  }

  private drawCapsule(c: CharacterComponents, eid: number): void {
    const stuck = c.Contacts.stuck[eid] || c.Contacts.crushed[eid];
    const colour = stuck ? STUCK : c.FloorState.grounded[eid] ? GROUNDED : AIRBORNE;
    for (const path of OUTLINE) {
      const last = path[path.length - 1];
      onCapsule(c, eid, from.copy(last.point), last.cap);
      for (const { point, cap } of path) {
        this.line(from, onCapsule(c, eid, to.copy(point), cap), colour);
        from.copy(to);
      }
    }
  }

  private drawFloor({ FloorState: floor }: CharacterComponents, eid: number): void {
    if (!floor.hit[eid]) return;
    to.set(floor.pointX[eid], floor.pointY[eid], floor.pointZ[eid]);
    normal.set(floor.normalX[eid], floor.normalY[eid], floor.normalZ[eid]);
    this.contact(to, normal, floor.walkable[eid] ? GROUNDED : STEEP);
  }

  /** `Contacts` keeps no points, so each is drawn on the side of the capsule that faces it. */
  private drawContacts(c: CharacterComponents, eid: number): void {
    const { Contacts } = c;
    if (Contacts.onWall[eid]) {
      normal.set(Contacts.wallNormalX[eid], Contacts.wallNormalY[eid], Contacts.wallNormalZ[eid]);
      this.drawBlocker(c, eid, 0.5);
    }
    if (Contacts.onCeiling[eid]) {
      normal.set(Contacts.ceilingNormalX[eid], Contacts.ceilingNormalY[eid], Contacts.ceilingNormalZ[eid]);
      this.drawBlocker(c, eid, 1);
    }
  }

  private drawBlocker(c: CharacterComponents, eid: number, along: number): void {
    onCapsule(c, eid, to.set(0, 0, 0), along).addScaledVector(normal, -c.Capsule.radius[eid]);
    this.contact(to, normal, BLOCKING);
  }
}

/** Takes a point from a unit sphere to the world. `along` runs from 0 at the lower cap's centre to 1 at the upper's. */
function onCapsule(
  { Position, Capsule, UpFrame }: CharacterComponents,
  eid: number,
  point: Vector3,
  along: number,
): Vector3 {
  const radius = Capsule.radius[eid];
  point.multiplyScalar(radius);
  point.y += radius + along * (Capsule.height[eid] - 2 * radius);
  frame.set(UpFrame.x[eid], UpFrame.y[eid], UpFrame.z[eid], UpFrame.w[eid]);
  return point.applyQuaternion(frame).add(feet.set(Position.x[eid], Position.y[eid], Position.z[eid]));
}
