import { MAX_PLANES } from '../../math/planes';
import { Vec3 } from '../../math/vec3';
import { Count } from '../context/counts';
import type { Mover } from '../context/mover';
import { Pursuit } from './platform/collider-motion';
import { note, reportObstacle } from './report';
import { isHeadOn, restoreSpeed } from './walls';

const line = new Vec3();

/** The walls that a walker has met in one move, and the way that they leave open. */
export class WallConstraints {
  hindered = false;
  readonly pursuit = new Pursuit();

  private readonly walls = Array.from({ length: MAX_PLANES }, () => new Vec3());
  private count = 0;
  private slides = 0;
  private stopped = false;
  private mayRetry = false;

  reset(): void {
    this.hindered = this.stopped = this.mayRetry = false;
    this.count = this.slides = 0;
    this.pursuit.clear();
  }

  /** Adds `m.hit` as a wall. `low` says that the walker tried to step on to it. @inline */
  block(m: Mover, low: boolean): void {
    reportObstacle(m);
    this.pursuit.meet(m);
    // The first obstacle may have been a step that this wall was in the way of.
    // The step gets another try, along this wall.
    if (this.mayRetry) this.count = 0;
    else this.slides++;
    this.mayRetry = low && !this.hindered;
    this.hindered = true;
    if (this.slides > m.profile.maxSlides) {
      m.counts[Count.CapsHit]++;
      note(m, 'outOfSlides', m.hit);
      this.stopped = true;
    } else if (isHeadOn(m, m.hit.normal)) {
      note(m, 'headOn', m.hit);
      this.stopped = true;
    }
    this.walls[this.count++].copy(m.hit.normal);
  }

  /**
   * Sets `heading` to the move as the walls leave it, and `m.planes` to the walls.
   * A wall counts as its line of intersection with the floor, so that no slide climbs the wall or wedges under it.
   */
  steer(m: Mover, heading: Vec3): void {
    const { planes, floor } = m;
    planes.count = 0;
    for (let i = 0; i < this.count; i++) {
      const wall = this.walls[i];
      line.x = wall.x + wall.y * floor.slopeX;
      line.z = wall.z + wall.y * floor.slopeZ;
      m.constrainOnGround(line);
      if (line.normalize()) planes.add(line);
    }
    // A walker that has stopped still needs the planes, for its velocity.
    if (this.stopped) {
      heading.clear();
      return;
    }
    heading.copy(m.move);
    planes.slide(heading);
    if (m.profile.keepSpeed) restoreSpeed(heading, m.move);
  }
}
