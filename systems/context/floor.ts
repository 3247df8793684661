import type { Hit } from '../../collision/shapes';
import type { Components } from '../../components';
import { DOUBLE_ZERO } from '../../math/double-zero';
import { Vec3 } from '../../math/vec3';

/** A working copy of one row of `FloorState`. */
export class Floor {
  /** The contact with the floor. Steps are measured from its height. */
  readonly point = new Vec3();
  readonly normal = new Vec3();
  slopeX = DOUBLE_ZERO;
  slopeZ = DOUBLE_ZERO;
  distance = DOUBLE_ZERO;
  onEdge = false;
  collider = 0;
  material = 0;
  /** Whether `collider` is a character. */
  onCharacter = false;

  /** Takes a hit as the floor, all but its slope and distance. */
  adopt(hit: Hit): void {
    this.point.copy(hit.point);
    this.normal.copy(hit.face);
    this.onEdge = hit.onEdge;
    this.collider = hit.entity;
    this.material = hit.material;
    this.onCharacter = hit.isCharacter;
  }

  /** Makes moves follow the plane with this normal, which points upwards. */
  follow(normal: Vec3): void {
    this.slopeX = -normal.x / normal.y;
    this.slopeZ = -normal.z / normal.y;
  }

  level(): void {
    this.slopeX = 0;
    this.slopeZ = 0;
  }

  load({ FloorState: columns, Crowding }: Components, id: number): void {
    this.onCharacter = Crowding.onCharacter[id] !== 0;
    this.slopeX = columns.slopeX[id];
    this.slopeZ = columns.slopeZ[id];
    this.onEdge = columns.onEdge[id] !== 0;
    this.point.y = columns.pointY[id];
    this.point.x = columns.pointX[id];
    this.point.z = columns.pointZ[id];
    this.normal.x = columns.normalX[id];
    this.normal.y = columns.normalY[id];
    this.normal.z = columns.normalZ[id];
    this.distance = columns.distance[id];
    this.collider = columns.collider[id];
    this.material = columns.material[id];
  }

  store({ FloorState: columns, Crowding }: Components, id: number): void {
    columns.pointX[id] = this.point.x;
    columns.pointY[id] = this.point.y;
    columns.pointZ[id] = this.point.z;
    columns.normalX[id] = this.normal.x;
    columns.normalY[id] = this.normal.y;
    columns.normalZ[id] = this.normal.z;
    columns.slopeX[id] = this.slopeX;
    columns.slopeZ[id] = this.slopeZ;
    columns.distance[id] = this.distance;
    columns.onEdge[id] = this.onEdge ? 1 : 0;
    columns.collider[id] = this.collider;
    columns.material[id] = this.collider === 0 ? 0 : this.material;
    Crowding.onCharacter[id] = this.onCharacter ? 1 : 0;
  }
}

/** For a row of `FloorState` that has been given a face of the level: fills in what follows from that face. */
export function completeFace({ FloorState, Crowding }: Components, id: number): void {
  FloorState.slopeX[id] = -FloorState.normalX[id] / FloorState.normalY[id];
  FloorState.slopeZ[id] = -FloorState.normalZ[id] / FloorState.normalY[id];
  Crowding.onCharacter[id] = 0;
}
