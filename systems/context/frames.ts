// Every rule takes Y to be up. For the length of a tick, a character whose up is another way has its position, velocity
// and floor turned into its own frame.
//
// Turning a vector there and back changes its last bits. So each side's value is kept, and a vector that nothing has
// changed in between gets those bits again. That is why neither sleep nor a game's idle system changes a result.

import type { Components } from '../../components';
import { isPossiblePlace } from '../../components/limits';
import { Frame } from '../../math/frame';
import { Vec3, type VectorColumns } from '../../math/vec3';
import { wake } from './sleep';

/** One vector of a character: where games and rules find it, and where each side's value is kept. */
interface FramedVector {
  readonly shown: VectorColumns;
  readonly world: VectorColumns;
  readonly held: VectorColumns;
}

const frame = new Frame();
const vector = new Vec3();
const kept = new Vec3();
const keptLocal = new Vec3();

export class Frames {
  private readonly vectors: readonly FramedVector[];

  constructor(private readonly components: Components) {
    const { FloorState: floor, ...c } = components;
    this.vectors = [
      { shown: c.Position, world: c.WorldPosition, held: c.HeldPosition },
      { shown: c.Velocity, world: c.WorldVelocity, held: c.HeldVelocity },
      {
        shown: { x: floor.pointX, y: floor.pointY, z: floor.pointZ },
        world: c.WorldFloorPoint,
        held: c.HeldFloorPoint,
      },
      {
        shown: { x: floor.normalX, y: floor.normalY, z: floor.normalZ },
        world: c.WorldFloorNormal,
        held: c.HeldFloorNormal,
      },
    ];
  }

  /** Turns a character's columns from the world's axes into its own frame. */
  enter(id: number): void {
    if (this.loadFrame(id)) for (let i = 0; i < this.vectors.length; i++) enterVector(this.vectors[i], id);
  }

  /** Turns a character's columns back into the world's axes: at the end of the tick, or for a game's code to see. */
  leave(id: number): void {
    if (!this.loadFrame(id)) return;
    for (let i = 0; i < this.vectors.length; i++) {
      const framed = this.vectors[i];
      vector.load(framed.shown, id);
      vector.store(framed.held, id);
      this.toWorld(framed, id);
      vector.store(framed.shown, id);
      // The next tick turns the new position into the frame with other rounding, and so may find another floor.
      if (this.isPosition(framed) && !vector.equals(kept)) wake(this.components, id);
    }
  }

  /** Undoes `leave` after a game's code has run, and takes in what the game wrote, except an impossible position. */
  resume(id: number): void {
    if (!this.loadFrame(id)) return;
    for (let i = 0; i < this.vectors.length; i++) {
      const framed = this.vectors[i];
      vector.load(framed.held, id);
      this.toWorld(framed, id);
      kept.load(framed.shown, id);
      if (vector.equals(kept) || (this.isPosition(framed) && !isPossiblePlace(framed.shown, id))) {
        vector.load(framed.held, id);
        vector.store(framed.shown, id);
      } else {
        enterVector(framed, id);
      }
    }
  }

  private loadFrame(id: number): boolean {
    const { UpFrame } = this.components;
    if (UpFrame.turned[id] === 0) return false;
    frame.rotation.load(UpFrame, id);
    frame.update();
    return true;
  }

  private isPosition(framed: FramedVector): boolean {
    return framed === this.vectors[0];
  }

  /** Turns `vector` into the world's axes, and leaves in `kept` the value that it entered the frame with. */
  private toWorld(framed: FramedVector, id: number): void {
    kept.load(framed.world, id);
    keptLocal.copy(kept);
    frame.toLocal(keptLocal);
    if (this.isPosition(framed)) {
      // Only the change is turned, because a position can be far longer than a move.
      vector.subtract(keptLocal);
      frame.toWorld(vector);
      vector.add(kept);
    } else if (vector.equals(keptLocal)) {
      vector.copy(kept);
    } else {
      frame.toWorld(vector);
    }
  }
}

function enterVector({ shown, world }: FramedVector, id: number): void {
  vector.load(shown, id);
  vector.store(world, id);
  frame.toLocal(vector);
  vector.store(shown, id);
}
